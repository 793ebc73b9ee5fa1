"""Which lines below the header are rows of the table, and whether all of them are there."""

from ..core.arrays import Array
from .formats import gct_sizes
from .layout import Layout
from .sheets import Row


class Body:
    def __init__(self, layout: Layout) -> None:
        self.header, self.width = layout.header, len(layout.names)
        self.skipped = list(layout.above)
        self.footer: Row | None = None
        self.gct = gct_sizes(layout.sheet.head)
        self.descriptions = self.gct.descriptions if self.gct else 0

    def holds(self, row: Row) -> bool:
        """Whether this is a row of the table. It must be, unless it is clearly something else."""
        cells = row.cells
        if self.descriptions:
            self.descriptions -= 1
            return False
        fits = len(cells) == self.width
        heading = cells[0].strip() == self.header.cells[0]
        repeat = heading and [cell.strip() for cell in cells] == self.header.cells
        comment = row.is_comment() and not (fits and any(cells[1:]))
        if repeat or comment:
            self.skipped.append(row)
        elif fits:
            return True
        elif len(cells) == 1 and (self.footer or row.after_gap):
            self.footer = self.footer or row
            self.skipped.append(row)
        else:
            raise self._uneven(row)
        return False

    def finish(self, lines: Array, notes: list[str]) -> None:
        """Check the rows that were read against what the file says of them."""
        marks = {row.cells[0].strip() for row in self.skipped}
        geo = "!series_matrix_table_begin" in marks
        if geo and "!series_matrix_table_end" not in marks:
            raise ValueError("The series matrix is cut short: it lacks !series_matrix_table_end.")
        if not len(lines):
            advice = " GEO keeps sequencing counts in the study's supplementary files." * geo
            raise ValueError(
                f"There are no rows below the header, on line {self.header.line}.{advice}"
            )
        if self.footer and self.footer.line < lines[-1]:
            raise self._uneven(self.footer)
        if gct := self.gct:
            samples = self.width - 1 - gct.annotations
            if gct.genes != len(lines) or gct.samples > samples:
                raise ValueError(
                    f"Line 2 of this GCT file promises {gct.genes} rows of {gct.samples} samples, "
                    f"but there are {len(lines)} of {samples}. Check that the file is not cut "
                    "short, or correct that line."
                )
        elif self.skipped and not geo:
            notes.append(
                f"Skipped {len(self.skipped)} line(s) of titles or comments, "
                f"from line {self.skipped[0].line}: {self.skipped[0].start()!r}."
            )

    def _uneven(self, row: Row) -> ValueError:
        return ValueError(
            f"Line {row.line} has {len(row.cells)} cell(s) where the others have {self.width}: "
            f"{row.start()!r}. Check that the file is not cut short, that no cell is left out, "
            "and that cells which hold the separator are in quotation marks."
        )
