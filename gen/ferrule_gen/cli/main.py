"""The command line of ferrule-gen."""

import argparse
import sys
from pathlib import Path

from .. import dump
from ..compiler import compile_job
from ..errors import Refusal
from ..front.dialects import META_SCHEMA_URIS
from ..front.roots import output_names
from ..job import Job, schema_argument
from ..profiles import PROFILES
from . import trial
from .libc_clashes import libc_clashes
from .output import write_run

_USAGE = """%(prog)s SCHEMA... -o DIR [OPTION...]
  or:  %(prog)s SCHEMA [OPTION...] --try FILE...
  or:  %(prog)s --registry FILE -o DIR [--check | --repin]
  or:  %(prog)s --registry FILE -o DIR --add-kind KIND SCHEMA --golden FILE"""


class _ManPageFormatter(argparse.HelpFormatter):
    """help2man finds the synopsis only under a capitalized "Usage:"."""

    def format_help(self) -> str:
        return super().format_help().replace("usage:", "Usage:", 1)


def _mapping(text: str) -> tuple[str, Path]:
    uri, _, folder = text.partition("=")
    if not uri or not folder or not Path(folder).is_dir():
        raise argparse.ArgumentTypeError(f"expected URI=DIR, where DIR is a folder: {text}")
    return uri, Path(folder)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ferrule-gen",
        usage=_USAGE,
        formatter_class=_ManPageFormatter,
        description="Compiles each JSON Schema into N.h and N.c: a validator, a parser and an encoder.",
        epilog="Exit status: 0 if done or valid, 1 if refused, 2 for wrong usage.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "schemas",
        metavar="SCHEMA",
        nargs="*",
        type=schema_argument,
        help="a JSON Schema file, or FILE#/pointer for a part of one",
    )
    action = parser.add_mutually_exclusive_group(required=True).add_argument
    action("-o", dest="folder", metavar="DIR", type=Path, help="write the C files here")
    action(
        "--try",
        dest="documents",
        metavar="FILE",
        nargs="+",
        help="validate .json and .jsonl files, and explain failures",
    )
    action("--dump", choices=dump.STAGES, help="print what a stage of the compiler finds")
    action("--print-names", action="store_true", help="print each schema's N, for a build system")
    add(
        "--name",
        metavar="N",
        help="names a schema, or the library that several make (default: the file's stem in snake case)",
    )
    add("--options", metavar="FILE", type=Path, help="names, capacities and representations, by JSON Pointer")
    add(
        "--ref",
        metavar="URI=DIR",
        type=_mapping,
        action="append",
        default=[],
        help="read URIs with this prefix from a folder",
    )
    add(
        "--draft",
        choices=META_SCHEMA_URIS,
        default="2020-12",
        help="where $schema is missing (default: %(default)s)",
    )
    add("--assert-formats", action="store_true", help='make "format" a check')
    add("--profile", choices=PROFILES, help="restrict numbers, and encode canonically")
    add("--with-runtime", action="store_true", help="also write the core, so that DIR/*.c is a whole library")
    add("--depfile", metavar="F", type=Path, help="list the files that were read, for Make or Ninja")
    add = parser.add_argument_group(
        "a registry, in place of SCHEMA; --name then names its table"
    ).add_argument
    add("--registry", metavar="FILE", type=Path, help="compile every kind that it lists, and their table")
    add("--check", action="store_true", help="write nothing, and fail if DIR is stale")
    add(
        "--repin",
        action="store_true",
        help="update schema digests, and name the active contracts that changed",
    )
    add("--family", action="append", default=[], help="inherit this family too, beside the bootstrap kinds")
    add(
        "--add-kind",
        metavar="KIND[@VERSION]",
        help="first add an active entry for SCHEMA, with --profile if given; FILE need not exist yet",
    )
    add(
        "--golden",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="a valid example of the new kind",
    )
    add("--id-prefix", metavar="P", help="what the new kind's IDs have before their underscore")
    return parser


def _check_registry_usage(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    given = {name for name, value in vars(arguments).items() if value and value != parser.get_default(name)}
    registry_only = {"registry", "check", "repin", "family", "add_kind", "golden", "id_prefix"}
    if arguments.add_kind:
        if not (arguments.registry and arguments.golden and len(arguments.schemas) == 1) or arguments.check:
            parser.error("--add-kind needs --registry, one SCHEMA and --golden, and does not go with --check")
        given -= {"schemas", "profile"}
    elif given & {"golden", "id_prefix"}:
        parser.error("--golden and --id-prefix go with --add-kind")
    if not arguments.registry:
        if not arguments.schemas:
            parser.error("name a SCHEMA, or a registry with --registry")
        if given & registry_only:
            parser.error("--check, --repin and --family go with --registry")
    elif given - registry_only - {"folder", "name"} or {"check", "repin"} <= given:
        parser.error("--registry takes only -o, --name, --family, --add-kind, and one of --check and --repin")


def _run_registry(arguments: argparse.Namespace) -> int:
    from ..registry.adding import NewKind  # noqa: PLC0415 - other runs should not pay for loading these
    from ..registry.command import run  # noqa: PLC0415

    new = None
    if kind := arguments.add_kind:
        new = NewKind(kind, arguments.schemas[0], arguments.golden, arguments.id_prefix, arguments.profile)
    places = arguments.registry, arguments.folder
    run(*places, arguments.name, arguments.family, new, check=arguments.check, repin=arguments.repin)
    return 0


def _run(arguments: argparse.Namespace) -> int:
    job = Job(
        schemas=tuple(arguments.schemas),
        name=trial.NAME if arguments.documents else arguments.name,
        refs=tuple(arguments.ref),
        draft=arguments.draft,
        assert_formats=arguments.assert_formats,
        profile=arguments.profile,
        options=arguments.options,
        dump=arguments.dump,
    )
    if arguments.print_names:
        sys.stdout.writelines(f"{name}\n" for name in output_names(job))
        return 0
    result = compile_job(job)
    sys.stderr.writelines(f"warning: {warning}\n" for warning in result.warnings)
    sys.stderr.flush()
    if arguments.dump:
        sys.stdout.write(result.dump)
        return 0
    if arguments.documents:
        return trial.try_files(result.files, arguments.documents)

    sys.stderr.writelines(f"warning: {warning}\n" for warning in libc_clashes(result.files))
    write_run(arguments.folder, result, arguments.depfile, with_runtime=arguments.with_runtime)
    return 0


def main() -> int:
    parser = _parser()
    arguments = parser.parse_args()
    _check_registry_usage(parser, arguments)
    if len(arguments.schemas) > 1 and arguments.documents:
        parser.error("--try takes a single schema")
    if not arguments.folder and (arguments.with_runtime or arguments.depfile):
        parser.error("--with-runtime and --depfile go with -o")
    try:
        return _run_registry(arguments) if arguments.registry else _run(arguments)
    except Refusal as refusal:
        label = f"[{refusal.code}]" if arguments.registry and refusal.code else "error:"
        sys.stderr.write(f"{label} {refusal}\n")
        return 1
    except KeyboardInterrupt:
        return 130
