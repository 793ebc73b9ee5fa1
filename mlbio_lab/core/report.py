"""Results that show themselves as a table, in a notebook and in a terminal."""

import html

import pandas as pd


class Report:
    """Subclasses write `table`, and may add a `caption`."""

    def table(self) -> pd.DataFrame:
        raise NotImplementedError

    def caption(self) -> str:
        return ""

    def __repr__(self) -> str:
        table = self.table().to_string(float_format="{:.3f}".format, max_rows=30)
        return f"{self.caption()}\n{table}".strip("\n")

    def _repr_html_(self) -> str:
        table = self.table().to_html(float_format="{:.3f}".format, max_rows=30, border=0)
        caption = html.escape(self.caption()).replace("\n", "<br>")
        # These classes stop Jupyter from typesetting a name with dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{caption}</p>{table}</div>'
