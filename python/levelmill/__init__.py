"""Generates, solves and checks grid puzzles: lights, cards and chain.

Levels, jobs and results are dicts with the keys of the program's JSON. Many levels at once are a dict of
NumPy arrays. Every call releases the GIL, and stops on Ctrl-C.
"""
from ._boards import check_boards, solve_boards
from ._core import version as _version
from ._level import Level, solve, verify
from ._levels import Frame, Levels
from ._packs import ShortfallWarning, generate, load

__version__ = _version
__all__ = [
    "Frame",
    "Level",
    "Levels",
    "ShortfallWarning",
    "check_boards",
    "generate",
    "load",
    "solve",
    "solve_boards",
    "verify",
]
