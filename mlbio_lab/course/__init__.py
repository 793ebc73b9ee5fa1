"""What the lessons call: checks, questions, figures and listings. Also the `mlbio-lab` command."""

from .exercise import check
from .figures import draw
from .listing import source
from .questions import ask

__all__ = [
    "ask",
    "check",
    "draw",
    "source",
]
