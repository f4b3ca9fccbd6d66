import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture
def command():
    """Runs the command line, and returns its JSON."""

    def run(*words):
        program = os.environ.get("ENFILADE", ROOT / "target/debug/enfilade")
        done = subprocess.run(
            [program, *map(str, words), "--json"], capture_output=True, check=True
        )
        return json.loads(done.stdout)

    return run
