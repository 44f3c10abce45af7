"""Finds the package that the build left beside the program. The fixture `levelmill` is the program."""
import os
import sys
from pathlib import Path

import pytest

PROGRAM = Path(os.environ.get("LEVELMILL", Path(__file__).resolve().parents[2] / "build" / "levelmill"))
PACKAGES = PROGRAM.resolve().parent / "python"
sys.path.insert(0, str(PACKAGES))


@pytest.fixture
def python_path(monkeypatch):
    """Lets another interpreter import the package."""
    monkeypatch.setenv("PYTHONPATH", str(PACKAGES))
