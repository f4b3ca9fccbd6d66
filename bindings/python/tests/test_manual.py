import re
import subprocess
import sys
from pathlib import Path

import pytest

from enfilade.env import ACTIONS, FEATURES

MANUAL = (Path(__file__).parents[3] / "docs/python.md").read_text()
BLOCKS = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: block.split("\n")[0])
def test_each_example_runs(block, tmp_path):
    (tmp_path / "example.py").write_text(f"import numpy as np\nimport enfilade\n{block}")
    subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True)


def test_it_lists_the_parts_of_actions_and_observations():
    assert all(f"`{name}`" in MANUAL for name in ACTIONS | FEATURES)
    assert f"is {FEATURES['enemies'].stop} numbers" in MANUAL
