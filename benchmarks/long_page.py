"""Measures how importing and building grow with one page: a table, or a run of entries.

    python benchmarks/long_page.py [--rows 2000] [--shape table|entries]

The larger page has ten times the rows, and the table of 20,000 is 2 MB. A page of one row is
measured too, and taken off both, so that start-up costs cannot flatter the ratio.
"""

import argparse
import random
import tempfile
from pathlib import Path

from scale import MOST_GROWTH, Cost, run

CHARACTERS = "长短重轻铁银火冰雷风剑刀枪弓锤斧盾甲靴杖"


def page(shape: str, count: int) -> str:
    chance = random.Random(1)
    rows = []
    for number in range(count):
        name = "".join(chance.choices(CHARACTERS, k=4))
        cells = (name, f"{chance.randint(1, 4)}d6", f"{number}金", f"可以用{name[:2]}来格挡。")
        if shape == "table":
            rows.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>")
        else:
            rows.append("<hr><p>{}<p>伤害：{}<p>价格：{}<p>{}".format(*cells))
    head = "<table><tr><th>名称<th>伤害<th>价格<th>说明</tr>" if shape == "table" else ""
    return f"<h1>装备</h1><p>这里是所有的装备。</p>{head}" + "\n".join(rows)


def measure(work: Path, shape: str, count: int) -> tuple[Cost, Cost]:
    source = work / "source" / "page.html"
    source.parent.mkdir(parents=True)
    source.write_text(page(shape, count), encoding="utf-8")
    importing = run("rulebook", "import", source.parent, "-o", work / "book")
    building = run("rulebook", "build", "--book", work / "book", "-o", work / "site")
    size = source.stat().st_size / 1e6
    print(f"{count:6} rows, {size:.1f} MB: import {importing}\n{'':21}build  {building}")
    return importing, building


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures one long page at two sizes.")
    parser.add_argument("--rows", type=int, default=2000)
    parser.add_argument("--shape", choices=("table", "entries"), default="table")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        # The first build on a machine also prepares the browser's runtime.
        counts = (1, 1, arguments.rows, 10 * arguments.rows)
        _, fixed, small, large = (
            sum(cost.cpu_seconds for cost in measure(Path(scratch, str(index)), arguments.shape, n))
            for index, n in enumerate(counts)
        )
    print(f"\nCPU time, large against small: {large / small:.1f} (at most {MOST_GROWTH})")
    print(f"Without start-up costs: {(large - fixed) / (small - fixed):.1f}")


if __name__ == "__main__":
    main()
