"""Feeds damaged input to the parsers and the converter. Needs tosa-fuzz and tosa-opt on PATH."""

import argparse
import subprocess
import sys
from pathlib import Path

from .seeds import SEEDS

_LIMITS = ["-timeout=20", "-rss_limit_mb=2048", "-malloc_limit_mb=2048", "-max_len=16384"]


def _fuzz(target, folder, args):
    seeds, corpus, findings = (folder / name for name in ("seeds", "corpus", "findings"))
    for path in (seeds, corpus, findings):
        path.mkdir(parents=True, exist_ok=True)
    if not any(seeds.iterdir()):
        for index, contents in enumerate(SEEDS[target](args.seeds)):
            (seeds / str(index)).write_bytes(contents)

    length = f"-runs={args.runs}" if args.runs else f"-max_total_time={60 * args.minutes}"
    command = ["tosa-fuzz", f"--target={target}", length, f"-seed={args.seed}", *_LIMITS]
    # More changes at once seldom leave a file that parses.
    command += ["-mutate_depth=2", "-len_control=0", f"-artifact_prefix={findings}/", corpus, seeds]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace")
    lines = [line for line in done.stderr.splitlines() if not line.startswith(("#", "\tNEW_FUNC"))]
    print(f"{target}:", *(lines[-80:] if done.returncode else lines[-1:]), sep="\n  ", flush=True)
    return done.returncode == 0


def main():
    parser = argparse.ArgumentParser("utils/fuzz", description=__doc__)
    add = parser.add_argument
    add("--only", action="append", choices=SEEDS, help="a target (default: each in turn)")
    add("--minutes", type=int, default=20, help="for each target (default: 20)")
    add("--runs", type=int, help="a number of inputs for each target, in place of a time")
    add("--seed", type=int, default=0, help="of the mutations (default: a new one)")
    add("--seeds", type=int, default=1000, help="the most models to start from")
    add("--folder", type=Path, default=Path("build-sanitize/fuzz"), help="for all files")
    args = parser.parse_args()
    results = [_fuzz(target, args.folder / target, args) for target in args.only or SEEDS]
    return all(results)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
