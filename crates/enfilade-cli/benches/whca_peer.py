"""Times `enfilade mapf --algo whca` beside the WHCA* of PyPI's w9-pathfinding.

Usage: python whca_peer.py ENFILADE FOLDER, where FOLDER holds Moving AI maps and scenarios.
Both times cover planning only, and are the least of several runs, taken in turn.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

from w9_pathfinding.envs import Grid
from w9_pathfinding.mapf import WHCAStar

AGENTS = 100
WINDOW = 16
RUNS = 5
LONGEST_PATH = 1000

# Seconds, and the sum of costs if there is a plan.
Result = tuple[float, int | None]


def ours(binary: str, scenario: Path) -> Result:
    flags = ["--agents", str(AGENTS), "--algo", "whca", "--window", str(WINDOW), "--json"]
    output = subprocess.run([binary, "mapf", scenario, *flags], capture_output=True, check=True)
    answer = json.loads(output.stdout)
    return answer["seconds"], answer["sum_of_costs"]


def cost(path: list[tuple[int, int]]) -> int:
    """The step at which the agent last reaches its goal."""
    return max((step + 1 for step, cell in enumerate(path) if cell != path[-1]), default=0)


def peer(scenario: Path) -> Result:
    rows = [line.split() for line in scenario.read_text().splitlines()[1 : AGENTS + 1]]
    tiles = scenario.with_name(Path(rows[0][1]).name).read_text().splitlines()[4:]
    grid = Grid([[1 if tile in ".GS" else -1 for tile in row] for row in tiles], edge_collision=True)
    starts = [(int(row[4]), int(row[5])) for row in rows]
    goals = [(int(row[6]), int(row[7])) for row in rows]
    planner = WHCAStar(grid)
    began = time.perf_counter()
    paths = planner.mapf(starts, goals, max_length=LONGEST_PATH, window_size=WINDOW)
    seconds = time.perf_counter() - began
    return seconds, sum(map(cost, paths)) if paths else None


def describe(results: tuple[Result, ...]) -> str:
    seconds, total = min(results, key=lambda result: result[0])
    return f"{seconds * 1000:.1f} ms, " + ("no plan" if total is None else f"{total:,}")


def main(binary: str, folder: str) -> None:
    print("| map | `whca` | `w9-pathfinding` |\n|---|--:|--:|")
    for scenario in sorted(Path(folder).glob("*.scen")):
        own, other = zip(*[(ours(binary, scenario), peer(scenario)) for _ in range(RUNS)])
        name = scenario.stem.removesuffix("-random-1")
        print(f"| {name} | {describe(own)} | {describe(other)} |")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
