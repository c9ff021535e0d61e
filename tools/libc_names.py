#!/usr/bin/env python3
"""Prints gen/ferrule_gen/cli/libc_names.txt: the names that this machine's glibc and newlib take."""

import re
import subprocess
import textwrap
from pathlib import Path

COMPILERS = ("gcc", "arm-none-eabi-gcc")
# Those of C and POSIX, and the commonest others. A name belongs to the first header that declares it.
HEADERS = """
    stddef stdint limits float ctype errno assert setjmp stdarg string strings fenv math complex locale
    inttypes sys/select sys/types time stdio stdlib alloca sched signal unistd fcntl wchar wctype uchar
    stdatomic threads pthread semaphore dirent dlfcn fnmatch glob grp pwd iconv langinfo libgen monetary
    mqueue nl_types poll regex search spawn syslog termios utime utmp utmpx wordexp aio ftw sys/stat sys/time
    sys/times sys/uio sys/wait sys/file sys/ioctl sys/mman sys/ipc sys/msg sys/sem sys/shm sys/param
    sys/random sys/resource sys/statvfs sys/utsname sys/socket sys/un netinet/in netinet/tcp arpa/inet net/if
    netdb ifaddrs endian err error getopt malloc paths sysexits sys/epoll sys/mount sys/reboot sys/sysinfo
"""
KEYWORDS = """
    asm break case char const continue default do double else enum extern float for goto if inline int long
    register restrict return short signed sizeof static struct switch typedef typeof union unsigned void
    volatile while
"""


def run(compiler: str, source: str, *options: str) -> subprocess.CompletedProcess[str]:
    command = [compiler, "-D_GNU_SOURCE", "-w", *options, "-xc", "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False)


def names_taken(compiler: str, includes: str) -> set[str]:
    """The macros, and the words that can no longer be both a struct's tag and its type."""
    text = run(compiler, includes, "-E", "-P", "-dD").stdout
    macros = set(re.findall(r"#define ([A-Za-z]\w*)", run(compiler, includes, "-E", "-dM").stdout))
    words = sorted(set(re.findall(r"\b[A-Za-z]\w*", text)) - macros - set(KEYWORDS.split()))
    probes = "".join(f"typedef struct {word} {{ char c; }} {word};\n" for word in words)
    errors = run(compiler, f'{includes}#line 1 "probe"\n{probes}', "-fsyntax-only").stderr
    return macros | {words[int(line) - 1] for line in re.findall(r"(?m)^probe:(\d+):\d+: error", errors)}


def top_level_headers() -> set[str]:
    """A generated header of such a name hides it from every file that is compiled with -I DIR."""
    listed = subprocess.check_output(["dpkg", "--listfiles", "libc6-dev", "libnewlib-dev"], text=True)
    folders = (Path("/usr/include"), Path("/usr/include/newlib"))
    return {
        path.name for path in map(Path, listed.split("\n")) if path.parent in folders and path.suffix == ".h"
    }


def table() -> str:
    rows = {header: set[str]() for header in sorted(top_level_headers())}
    seen = {name for compiler in COMPILERS for name in names_taken(compiler, "")}
    for header in (f"{stem}.h" for stem in HEADERS.split()):
        names = {name for compiler in COMPILERS for name in names_taken(compiler, f"#include <{header}>\n")}
        rows[header] = names - seen
        seen |= names
    lines = [
        "# The output of tools/libc_names.py: each header of the C library, and the names that it takes."
    ]
    for header, names in sorted(rows.items()):
        lines += textwrap.wrap(" ".join([f"<{header}>", *sorted(names)]), 110, subsequent_indent="    ")
    return "\n".join(lines)


if __name__ == "__main__":
    print(table())
