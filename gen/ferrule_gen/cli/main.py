"""The command line of ferrule-gen."""

import argparse
import re
import sys
from pathlib import Path

from .. import dump
from ..compiler import compile_job
from ..errors import Refusal
from ..front.dialects import META_SCHEMA_URIS
from ..front.naming import output_names
from ..job import BUILD_SECONDS, Job, schema_argument
from ..profiles import PROFILES
from . import registry_options, trial
from .libc_clashes import libc_clashes
from .output import write_run

_USAGE = """%(prog)s SCHEMA... -o DIR [OPTION...]
  or:  %(prog)s SCHEMA [OPTION...] --try FILE...
  or:  %(prog)s --compare OLD NEW [OPTION...]"""


class _ManPageFormatter(argparse.HelpFormatter):
    """help2man finds the synopsis only under a capitalized "Usage:"."""

    def format_help(self) -> str:
        return super().format_help().replace("usage:", "Usage:", 1)


def _mapping(text: str) -> tuple[str, Path]:
    uri, _, folder = text.partition("=")
    if not uri or not folder or not Path(folder).is_dir():
        raise argparse.ArgumentTypeError(f"expected URI=DIR, where DIR is a folder: {text}")
    return uri, Path(folder)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", text):
        raise argparse.ArgumentTypeError(f"expected a number of seconds: {text}")
    return float(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ferrule-gen",
        usage=_USAGE + registry_options.USAGE,
        formatter_class=_ManPageFormatter,
        description="Compiles each JSON Schema into N.h and N.c: a validator, a parser and an encoder.",
        epilog="Exit status: 0 if done or valid, 1 if refused, 2 for wrong usage. "
        "For --compare: 0 for yes, 1 for no, 2 if a schema is faulty, 3 if it cannot tell.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "schemas",
        metavar="SCHEMA",
        nargs="*",
        type=schema_argument,
        help="a JSON Schema, OpenAPI or AsyncAPI file, in JSON or YAML; FILE#/pointer for a part of one",
    )
    action = parser.add_mutually_exclusive_group(required=True).add_argument
    action("-o", dest="folder", metavar="DIR", type=Path, help="write the C files here")
    action(
        "--try",
        dest="documents",
        metavar="FILE",
        nargs="+",
        help="validate .json and .jsonl files, explain failures, and print the memory that parsing takes",
    )
    action(
        "--compare",
        metavar=("OLD", "NEW"),
        nargs=2,
        type=schema_argument,
        help="prove that NEW accepts every document that OLD accepts, or print one that it refuses; "
        "two libraries or folders are compared by message",
    )
    action("--dump", choices=dump.STAGES, help="print what a stage of the compiler finds")
    action("--print-names", action="store_true", help="print each schema's N, for a build system")
    add(
        "--name",
        metavar="N",
        help="names a schema, or the library that several make (default: the file's stem in snake case)",
    )
    add(
        "--only",
        metavar="KEY",
        action="append",
        default=[],
        help="of a library, only the schemas with this key (* and ? match); for --try, the one to use",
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
    add("--skip-format", metavar="F", action="append", default=[], help="leave this format unchecked")
    add("--profile", choices=PROFILES, help="restrict numbers, and encode canonically")
    add(
        "--max-size",
        metavar="BYTES",
        type=trial.size_argument,
        help="for --try: refuse a larger document (default: 2 GiB)",
    )
    add(
        "--build-seconds",
        metavar="S",
        type=_seconds,
        default=BUILD_SECONDS,
        help="leave as much of a large schema to its tables as keeps its build to about this long "
        "(default: %(default)g)",
    )
    add("--with-runtime", action="store_true", help="also write the core, so that DIR/*.c is a whole library")
    add("--depfile", metavar="F", type=Path, help="list the files that were read, for Make or Ninja")
    registry_options.add_to(parser)
    return parser


def _run(arguments: argparse.Namespace) -> int:
    job = Job(
        schemas=tuple(arguments.compare or arguments.schemas),
        name=trial.NAME if arguments.documents else arguments.name,
        refs=tuple(arguments.ref),
        draft=arguments.draft,
        assert_formats=arguments.assert_formats,
        profile=arguments.profile,
        options=arguments.options,
        dump=arguments.dump,
        skipped_formats=tuple(arguments.skip_format),
        only=tuple(arguments.only),
        build_seconds=arguments.build_seconds,
        is_single=bool(arguments.documents),
    )
    if arguments.compare:
        from ..compare import command  # noqa: PLC0415 - other runs should not pay for loading it

        return command.run(job)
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
        return trial.try_files(result.files, arguments.documents, arguments.max_size or trial.MAX_SIZE)

    sys.stderr.writelines(f"warning: {warning}\n" for warning in libc_clashes(result.files))
    write_run(arguments.folder, result, arguments.depfile, with_runtime=arguments.with_runtime)
    return 0


def main() -> int:
    parser = _parser()
    arguments = parser.parse_args()
    registry_options.check_usage(parser, arguments)
    if arguments.compare and (arguments.schemas or arguments.name or arguments.options):
        parser.error("--compare takes OLD and NEW, and no further SCHEMA, --name or --options")
    if not (arguments.schemas or arguments.compare or arguments.registry):
        parser.error("name a SCHEMA, or a registry with --registry")
    if len(arguments.schemas) > 1 and arguments.documents and not arguments.only:
        parser.error("--try takes a single schema, or one that --only picks")
    if arguments.max_size and not arguments.documents:
        parser.error("--max-size goes with --try")
    if not arguments.folder and (arguments.with_runtime or arguments.depfile):
        parser.error("--with-runtime and --depfile go with -o")
    try:
        return registry_options.run(arguments) if arguments.registry else _run(arguments)
    except Refusal as refusal:
        label = f"[{refusal.code}]" if arguments.registry and refusal.code else "error:"
        sys.stderr.write(f"{label} {refusal}\n")
        return 1
    except KeyboardInterrupt:
        return 130
