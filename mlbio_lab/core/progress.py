"""A progress bar for work that turns out to take more than two seconds."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized
from contextvars import ContextVar

lazy from tqdm import tqdm

PATIENCE = 2.0  # seconds
_nested = ContextVar("nested", default=False)


def progress[T](items: Iterable[T], label: str) -> Iterator[T]:
    """Yield the items. Only the outermost loop gets a bar, and the bar leaves nothing behind."""
    if _nested.get():
        yield from items
        return
    _nested.set(True)
    start, bar = time.monotonic(), None
    try:
        for done, item in enumerate(items):
            if bar is not None:
                bar.update()
            elif time.monotonic() - start > PATIENCE:
                quiet = type("Bar", (tqdm,), {"monitor_interval": 0})  # starts no thread
                # A notebook would keep a pink strip where a bar on stderr had been.
                file = sys.stdout if "ipykernel" in sys.modules else sys.stderr
                total = len(items) if isinstance(items, Sized) else None
                bar = quiet(total=total, initial=done, desc=label, leave=False, file=file)
            yield item
    finally:
        _nested.set(False)
        if bar is not None:
            bar.close()
