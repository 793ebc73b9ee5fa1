"""Which lines are rows of the table, and what GCT files and GEO series matrices add to that."""

from collections.abc import Iterator
from itertools import chain, islice, takewhile

from .layout import Layout
from .records import COMMENT, Record, records_of
from .source import as_line


def rows_of(layout: Layout, notes: list[str]) -> Iterator[Record]:
    """The rows below the header, each of the table's width."""
    above, header = layout.above, layout.header
    in_geo = any(row.text.startswith("!series_matrix_table_begin") for row in above)
    promised, described = _gct_shape(above)
    skipped, count, previous, footer = list(above), 0, header.line, None
    for row in islice(layout.body, described, None):
        fits = row.width == layout.width
        alone = row.separator not in row.text.rstrip(row.separator) or row.width == 1
        if row.text.startswith("!series_matrix_table_end"):
            in_geo = False
        elif row.text == header.text or (row.text.startswith(COMMENT) and (alone or not fits)):
            skipped.append(row)
        elif row.width == 1 and not fits and (footer or row.line > previous + 1):
            footer = footer or row  # a remark below the table, after an empty line
            skipped.append(row)
        elif footer or not fits:
            row = footer or row
            raise ValueError(
                f"Line {row.line} has {row.width} cell(s) where the others have {layout.width}: "
                f"{row.text[:40]!r}. Check that the file is not cut short, that no cell is left "
                "out, and that cells which hold the separator are in quotation marks."
            )
        else:
            count += 1
            yield row
        previous = row.line
    if in_geo:
        raise ValueError("The series matrix is cut short: it has no !series_matrix_table_end line.")
    if promised not in (None, count):
        raise ValueError(
            f"Line 2 of this GCT file promises {promised} rows, but there are {count}. "
            "Check that the file is not cut short, or correct that number."
        )
    if skipped:
        notes.append(
            f"Skipped {len(skipped)} line(s) of titles or comments, "
            f"from line {skipped[0].line}: {skipped[0].text.strip(header.separator)[:40]!r}."
        )


def _gct_shape(above: list[Record]) -> tuple[int | None, int]:
    """A GCT file's number of genes, and of the rows that describe samples (version 1.3)."""
    if len(above) == 2 and above[0].cells()[0] in ("#1.2", "#1.3"):
        sizes = [int(cell) for cell in above[1].cells() if cell.isdecimal()]
        if len(sizes) in (2, 4):
            return sizes[0], sum(sizes[3:])
    return None, 0


def as_sample_sheet(lines: Iterator[str]) -> Iterator[str]:
    """A sample sheet as it is; of a GEO series matrix, the sheet that its !Sample lines make."""
    first = next(lines, "")
    lines = chain([first], lines)
    if not first.startswith(("!Series_", "!Sample_")):
        return lines
    top = takewhile(lambda line: not line.startswith("!series_matrix_table_begin"), lines)
    columns: dict[str, dict[int, str]] = {}
    for row in records_of((line for line in top if line.startswith("!Sample_")), "\t"):
        field, *cells = row.cells()
        for i, cell in enumerate(cells):
            name, value = field.removeprefix("!Sample_"), cell
            if name.startswith("characteristics") and ":" in cell:
                name, value = cell.split(":", 1)  # cell by cell: samples list theirs in any order
            if value:
                columns.setdefault(name, {}).setdefault(i, value)
    n = len(columns.get("geo_accession", ()))
    rows = [[column.get(i, "") for column in columns.values()] for i in range(n)]
    return map(as_line, [list(columns), *rows])
