"""Runs clang-tidy on source files, skipping targets that have passed before just as they are now.

usage: tidy.py BUILD_FOLDER CHECKS FILE...     CHECKS is added to those in .clang-tidy

clang-tidy spends seconds parsing the standard headers of every file that it is given, so the files
of one target are joined end to end and checked together. Reports name the original files and lines.
"""

import bisect
import collections
import functools
import hashlib
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Version 22 passes over the system's headers, which makes it several times as fast as earlier ones.
TIDY = os.environ.get("CLANG_TIDY", "clang-tidy-22")
CLANG = "clang++-19"
ROOT = Path(__file__).resolve().parent.parent
CONFIG = ROOT / ".clang-tidy"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "wend" / "tidy"
# For the few files that the main build does not compile.
PLAIN_FLAGS = ("-std=c++20", f"-I{ROOT / 'include'}", f"-I{ROOT / 'src'}")
# A macro directive makes readability-duplicate-include forget the includes before it.
SEPARATOR = "\n#undef WEND_NEXT_FILE\n"


def run(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")


class Joined:
    """Source files written end to end."""

    def __init__(self, sources, folder):
        texts = [source.read_text(encoding="utf-8") + SEPARATOR for source in sources]
        self.sources = sources
        self.starts = list(itertools.accumulate((text.count("\n") for text in texts), initial=0))
        self.path = Path(folder) / "joined.cpp"
        self.path.write_text("".join(texts), encoding="utf-8")

    def with_original_places(self, report):
        def original(match):
            line = int(match[1])
            index = bisect.bisect_left(self.starts, line) - 1
            return f"{self.sources[index]}:{line - self.starts[index]}"

        return re.sub(re.escape(str(self.path)) + r":(\d+)", original, report)


def joinable(sources, flags, folder):
    """As many of the files as compile together. Two that use one private name do not."""
    while len(sources) > 1:
        joined = Joined(sources, folder)
        compiled = run(CLANG, *flags, "-fsyntax-only", "-w", "-ferror-limit=0", joined.path)
        if compiled.returncode == 0:
            break
        clashing = re.findall(r"^(.+?):\d+:\d+: error", joined.with_original_places(compiled.stdout), re.M)
        rest = sources[:1] + [source for source in sources[1:] if str(source) not in clashing]
        sources = rest if rest != sources else sources[: len(sources) // 2]
    return sources


def findings(sources, flags, checks):
    """What clang-tidy has against the files; empty when they pass."""
    report = ""
    with tempfile.TemporaryDirectory() as folder:
        while sources:
            joined = Joined(joinable(sources, flags, folder), folder)
            tidied = run(
                TIDY, "--quiet", f"--config-file={CONFIG}", f"--checks={checks}", joined.path, "--", *flags
            )
            if tidied.returncode != 0:
                report += (
                    f"{joined.with_original_places(tidied.stdout)}{TIDY} exited with {tidied.returncode}\n"
                )
            sources = [source for source in sources if source not in joined.sources]
    return report


@functools.cache
def content_hash(file):
    return hashlib.sha256(Path(file).read_bytes()).hexdigest()


def fingerprint(sources, flags, checks):
    """Covers the tool, its settings, the flags and every file that is included, wherever the clone is."""
    includes = "".join(f'#include "{source}"\n' for source in sources)
    rules = subprocess.check_output(
        [CLANG, *flags, "-M", "-MT", "target", "-xc++", "-"], input=includes, text=True
    )
    words = {word.replace("\\ ", " ") for word in re.split(r"(?<!\\)\s+", rules.replace("\\\n", " ").strip())}
    files = (words - {"target:"}) | {str(CONFIG), str(Path(__file__).resolve())}
    hashes = sorted(f"{file.replace(str(ROOT), '')} {content_hash(file)}" for file in files)
    parts = [run(TIDY, "--version").stdout, checks, " ".join(flags).replace(str(ROOT), ""), *hashes]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def passes(sources, flags, checks):
    stamp = CACHE / fingerprint(sources, flags, checks)
    if stamp.exists():
        return True
    started = time.monotonic()
    report = findings(sources, flags, checks)
    folder = Path(os.path.commonpath(source.parent for source in sources)).relative_to(ROOT)
    print(f"{time.monotonic() - started:4.0f} s  {folder} ({len(sources)})\n{report}", end="", flush=True)
    if not report:
        stamp.touch()
    return not report


def parsing_flags(command):
    """A compile command without its compiler, its files and its warnings, which are the build's to give."""
    words = shlex.split(command)[1:]
    for flag in ("-o", "-c"):
        del words[words.index(flag) : words.index(flag) + 2]
    return tuple(word for word in words if not word.startswith("-W"))


def sources_of(entry):
    """The file of a compile command, or those that it includes if CMake has joined them."""
    file = Path(entry["file"])
    if file.parent.name != "Unity":
        return [file]
    return map(Path, re.findall(r'#include "(.+)"', file.read_text(encoding="utf-8")))


def target_of(entry):
    return re.search(r"CMakeFiles/([^/]+)\.dir/", entry["command"])[1]


def groups_by_target(build, files):
    """The flags and the files of each target, largest first. A file of no target goes with its folder."""
    entries = json.loads((Path(build) / "compile_commands.json").read_text(encoding="utf-8"))
    known = {
        file.resolve(): (target_of(entry), parsing_flags(entry["command"]))
        for entry in entries
        for file in sources_of(entry)
    }
    groups = collections.defaultdict(list)
    for source in sorted(Path(file).resolve() for file in files):
        groups[known.get(source, (source.parent, PLAIN_FLAGS))].append(source)
    return [
        ((*flags, *sorted({f"-iquote{source.parent}" for source in sources})), sources)
        for (_, flags), sources in sorted(groups.items(), key=lambda group: -len(group[1]))
    ]


def main(build, checks, *files):
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(
            pool.map(lambda group: passes(group[1], group[0], checks), groups_by_target(build, files))
        )
    print(f"clang-tidy passed {sum(results)} of {len(results)} groups of files")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 3 else __doc__)
