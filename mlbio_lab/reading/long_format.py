"""A table with a row for each measurement would be misread as one with a row for each sample."""

import re

from ..core.arrays import Array
from . import roles
from .grid import Grid
from .names import words_of

_VARIABLE = re.compile(
    r"(?:assay|gene|protein|peptide|analyte|variable|feature|metabolite|compound|(?:bio)?marker"
    r"|probe|target|parameter|measure(?:ment)?|test|taxon|otu|olink|uni ?prot)"
    r"(?: ?(?:id|name|symbol))?|name|key"
)
_VALUE = re.compile(r"value|npx|expression|abundance|intensity|counts?|result|conc\w*|c[tq]")


def long_format(sample: str, variable: str, value: str) -> str:
    return (
        f"The table is in long format: each sample in {sample!r} has a row for each thing "
        f"measured. Give read_table a row for each sample, as from pandas.read_csv(path).pivot("
        f"index={sample!r}, columns={variable!r}, values={value!r}), with the label added to "
        "index=[...]; or, with samples=, swap index and columns."
    )


def check_not_long(grid: Grid, rows: Array, label: int, role: dict[int, str]) -> None:
    """Look for a column of samples and one of things measured, in which each pair occurs once."""
    numeric = [j for j in role if role[j] == roles.NUMBERS]
    if len(role) > 50 or not 0 < len(numeric) <= 10:
        return
    text = {j: grid.text(j, rows) for j in role if role[j] in (roles.IDENTIFIER, roles.CATEGORIES)}
    levels = {j: len(set(column)) for j, column in text.items()}
    repeating = [j for j in text if 2 <= levels[j] <= len(rows) / 2]
    name = {j: words_of(grid.names[j]) for j in role}
    values = [j for j in numeric if _VALUE.fullmatch(name[j])]
    classes = grid.text(label, rows)
    for sample in repeating:
        if len(set(zip(text[sample], classes))) > levels[sample]:
            continue  # a sample has one class
        for variable in repeating:
            pairs = len(set(zip(text[sample], text[variable])))
            crossed = variable != sample and pairs >= 0.7 * levels[sample] * levels[variable]
            # Visits of a patient are crossed in the same way, and are samples all the same.
            named = _VARIABLE.fullmatch(name[variable]) and levels[sample] >= 4
            lone = len(numeric) == 1 and (values or name[sample].startswith("sample"))
            if crossed and (
                (named and (values or pairs == len(rows))) or (lone and pairs == len(rows))
            ):
                names = (grid.names[j] for j in (sample, variable, (values or numeric)[0]))
                raise ValueError(
                    f"{long_format(*names)} If each row is a sample after all, give "
                    f"drop={grid.names[variable]!r}."
                )
