"""Times `rulebook calc` against the same call from Python, each in a new process.

    python benchmarks/calc.py [--runs 11]

A cold run has an empty cache folder. Times are medians of CPU time, and the runs take turns.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

MOST_AGAINST_PLAIN = 4
PLAIN = "from rulecalc.infinite_horror.blast import blast; print(blast(damages='4x5').damage)"
CALC = (Path(sysconfig.get_path("scripts"), "rulebook"), "calc")
BLAST = (*CALC, "infinite-horror/blast", "damages=4x5", "--json")
COMMANDS = {
    "blast": BLAST,
    "blast, in Simplified": (*BLAST, "--script", "zh-hans"),
    "gothic-earth/stress": (*CALC, "gothic-earth/stress", "stress=3", "--json"),
}


def cpu_seconds(command: tuple[str | Path, ...], cache: str) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    variables = os.environ | {"XDG_CACHE_HOME": cache}
    subprocess.run(command, env=variables, stdout=subprocess.DEVNULL, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main() -> None:
    parser = argparse.ArgumentParser(description="Times rulebook calc against a plain call.")
    parser.add_argument("--runs", type=int, default=11)
    plain, cold, warm = [], {name: [] for name in COMMANDS}, {name: [] for name in COMMANDS}
    for _ in range(parser.parse_args().runs):
        with tempfile.TemporaryDirectory() as cache:
            plain.append(cpu_seconds((sys.executable, "-c", PLAIN), cache))
            for name, command in COMMANDS.items():
                cold[name].append(cpu_seconds(command, cache))
                warm[name].append(cpu_seconds(command, cache))
    base = statistics.median(plain)
    print(f"The plain call: {base:.2f} s. blast may take {MOST_AGAINST_PLAIN} times that.")
    for name in COMMANDS:
        times = (statistics.median(cold[name]), statistics.median(warm[name]))
        shown = [f"{seconds:.2f} s ({seconds / base:.1f} times)" for seconds in times]
        print(f"{name:22} cold {shown[0]}, warm {shown[1]}")


if __name__ == "__main__":
    main()
