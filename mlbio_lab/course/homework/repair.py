"""Put a submission's cells in order, so that a slip of the mouse costs nothing."""

import html

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_locked, is_solution

FOUND_NEARBY = "**The answer cell was left empty. This was written near it:**"


def repair(cells: list[NotebookNode], released: list[NotebookNode]) -> list[NotebookNode]:
    """The student's cells, in their order, with duplicates resolved and deletions undone."""
    originals = {name_of(cell): cell for cell in released if name_of(cell)}
    handed_out = {cell.source for cell in released}
    strangers = [cell for cell in cells if name_of(cell) and name_of(cell) not in originals]
    handed_out |= {cell.source for cell in strangers}  # such as the practice copy's extra cells
    kept = _one_of_each(cells, originals)
    _put_back(kept, originals)
    for place, cell in enumerate(kept):
        if is_grade(cell) and is_solution(cell):  # marked by hand
            original = originals[name_of(cell)]
            if cell.source == original.source and original.cell_type == "markdown":
                _quote_neighbours(kept, place, handed_out)
    return kept


def name_of(cell: NotebookNode) -> str:
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


def _one_of_each(
    cells: list[NotebookNode], originals: dict[str, NotebookNode]
) -> list[NotebookNode]:
    """The last edited copy of a released cell counts, and gets the release's metadata and tags."""
    chosen: dict[str, NotebookNode] = {}
    for name, original in originals.items():
        copies = [cell for cell in cells if name_of(cell) == name]
        edited = [c for c in copies if c.source != original.source and not is_locked(original)]
        if copies:
            chosen[name] = (edited or copies)[-1]
    kept = []
    for cell in cells:
        name = name_of(cell)
        if chosen.get(name) is cell:
            cell.metadata = originals[name].metadata
        elif name in originals and cell.source == originals[name].source:
            continue  # a spare, untouched stub would wipe out the answer above it
        else:
            cell.metadata.pop("nbgrader", None)
        kept.append(cell)
    return kept


def _put_back(cells: list[NotebookNode], originals: dict[str, NotebookNode]) -> None:
    """Restore deleted cells, but no stub: it would wipe out an answer given elsewhere."""
    place = len(cells)
    for name, original in reversed(originals.items()):
        names = [name_of(cell) for cell in cells]
        if name in names:
            place = names.index(name)
        elif is_locked(original) or is_grade(original):
            cells.insert(place, original)


def _quote_neighbours(cells: list[NotebookNode], place: int, handed_out: set[str]) -> None:
    """Copy in what the student added between this question and the next answer or test.

    nbgrader gives an untouched answer 0, and asks nobody to look at it.
    """
    start = max((i + 1 for i in range(place) if name_of(cells[i])), default=0)
    later = range(place + 1, len(cells))
    stop = min((i for i in later if is_solution(cells[i]) or is_grade(cells[i])), default=None)
    added = [c.source for c in cells[start:stop] if not name_of(c) and c.source not in handed_out]
    if quotes := [html.escape(text, quote=False) for text in added if text.strip()]:
        cells[place].source = "\n\n".join([FOUND_NEARBY, *quotes])
