"""Runs clang-tidy on source files, skipping those that have passed before just as they are now.

usage: tidy.py BUILD_FOLDER FILE...
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-19"
CLANG = "clang++-19"
ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "wend" / "tidy"
# For the few files that the main build does not compile.
PLAIN_FLAGS = ["-std=c++20", f"-I{ROOT / 'include'}"]


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def parsing_flags(command):
    """A compile command without its compiler, its files and its warnings, which are the build's to give."""
    words = shlex.split(command)[1:]
    for flag in ("-o", "-c"):
        del words[words.index(flag) : words.index(flag) + 2]
    return [word for word in words if not word.startswith("-W")]


def flags_by_file(build):
    entries = json.loads((build / "compile_commands.json").read_text())
    return {Path(entry["file"]).resolve(): parsing_flags(entry["command"]) for entry in entries}


@functools.cache
def content_hash(file):
    return hashlib.sha256(Path(file).read_bytes()).hexdigest()


def fingerprint(source, flags):
    """Covers the tool, its settings, the flags and every file that is included, wherever the clone is."""
    rule = output_of(CLANG, *flags, "-M", "-MT", "target", source).replace("\\\n", " ")
    included = [word.replace("\\ ", " ") for word in re.split(r"(?<!\\)\s+", rule.strip())[1:]]
    parts = [output_of(CLANG, "--version"), output_of(TIDY, "--dump-config", source, "--"), *flags]
    parts += [f"{file} {content_hash(file)}" for file in included]
    return hashlib.sha256("\n".join(parts).replace(str(ROOT), "").encode()).hexdigest()


def passes(source, flags):
    stamp = CACHE / fingerprint(source, flags)
    if stamp.exists():
        return True
    started = time.monotonic()
    run = subprocess.run([TIDY, "--quiet", source, "--", *flags], capture_output=True, text=True)
    report = run.stdout + run.stderr if run.returncode != 0 else ""
    print(f"{time.monotonic() - started:4.0f} s  {source.relative_to(ROOT)}\n{report}", end="", flush=True)
    if run.returncode == 0:
        stamp.touch()
    return run.returncode == 0


def main(build, *files):
    CACHE.mkdir(parents=True, exist_ok=True)
    flags = flags_by_file(Path(build))
    sources = [Path(file).resolve() for file in files]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda source: passes(source, flags.get(source, PLAIN_FLAGS)), sources))
    print(f"clang-tidy passed {sum(results)} of {len(results)} files")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
