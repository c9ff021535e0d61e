"""The options that go with --registry."""

import argparse
from pathlib import Path

from ..job import Excerpt

USAGE = """
  or:  %(prog)s --registry FILE -o DIR [--check | --repin] [OPTION...]
  or:  %(prog)s --registry FILE -o DIR --add-kind KIND SCHEMA --golden FILE [OPTION...]"""

_FOR_A_NEW_KIND = {"golden", "id_prefix", "supersede", "compatibility"}
_FOR_WRITING = {"repin", "add_kind", "allow_breaking"}
_ALL = {"registry", "check", "family", "then", *_FOR_A_NEW_KIND, *_FOR_WRITING}


def add_to(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("a registry of record kinds, in place of SCHEMA").add_argument
    add(
        "--registry",
        metavar="FILE",
        type=Path,
        help="compile every kind that it lists, and their table, which --name names",
    )
    add("--check", action="store_true", help="write nothing, and fail if a digest or DIR is out of date")
    add(
        "--repin",
        action="store_true",
        help="accept edited schemas and update their digests, unless a valid record would become invalid",
    )
    add(
        "--allow-breaking",
        metavar="KIND[@VERSION]",
        nargs="?",
        const="*",
        action="append",
        default=[],
        help="accept an edit that makes records invalid, for an unshipped kind; with no KIND, for all",
    )
    add(
        "--family",
        metavar="NAME",
        action="append",
        default=[],
        help="also inherit this folder of ferrule's own kinds, such as policy",
    )
    add(
        "--then",
        metavar="COMMAND",
        nargs=argparse.REMAINDER,
        help="after writing, run the rest of the line as a command; if it fails, put the old files back",
    )

    add = parser.add_argument_group("a new kind or version, with --registry").add_argument
    add(
        "--add-kind",
        metavar="KIND[@VERSION]",
        help="add an active entry for SCHEMA, with --profile if given; the registry need not exist yet",
    )
    add("--golden", metavar="FILE", type=Path, action="append", default=[], help="a valid example of it")
    add("--id-prefix", metavar="P", help="what its IDs have before their underscore")
    add(
        "--supersede",
        action="store_true",
        help="deprecate the kind's active version, and keep its prefix, profile and classifications",
    )
    add(
        "--compatibility",
        choices=("exact", "backward-additive"),
        help="backward-additive promises to accept all that the version before did (default: exact)",
    )


def check_usage(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    given = {name for name, value in vars(arguments).items() if value and value != parser.get_default(name)}
    if arguments.add_kind:
        schemas = arguments.schemas
        if not (arguments.registry and arguments.golden and len(schemas) == 1) or isinstance(
            schemas[0], Excerpt
        ):
            parser.error("--add-kind needs --registry, one whole file as SCHEMA, and --golden")
        given -= {"schemas", "profile"}
    elif stray := given & _FOR_A_NEW_KIND:
        parser.error(f"{_spelled(stray)} goes with --add-kind")
    if not arguments.registry:
        if stray := given & _ALL:
            parser.error(f"{_spelled(stray)} goes with --registry")
    elif given - _ALL - {"folder", "name"}:
        parser.error("--registry takes only -o, --name, and the options that --help lists with it")
    elif arguments.check and (stray := given & _FOR_WRITING):
        parser.error(f"{_spelled(stray)} does not go with --check")


def run(arguments: argparse.Namespace) -> int:
    from ..registry import adding  # noqa: PLC0415 - other runs should not pay for loading these
    from . import registry_command  # noqa: PLC0415

    new = None
    if arguments.add_kind:
        new = adding.NewKind(
            name=arguments.add_kind,
            schema=arguments.schemas[0],
            goldens=arguments.golden,
            id_prefix=arguments.id_prefix,
            profile=arguments.profile,
            compatibility=arguments.compatibility,
            supersedes=arguments.supersede,
        )
    job = registry_command.RegistryJob(
        path=arguments.registry,
        folder=arguments.folder,
        name=arguments.name,
        families=arguments.family,
        new=new,
        check=arguments.check,
        repin=arguments.repin,
        allow_breaking=arguments.allow_breaking,
        then=arguments.then or (),
    )
    registry_command.run(job)
    return 0


def _spelled(names: set[str]) -> str:
    return "--" + min(names).replace("_", "-")
