"""Formulas as MathML, which browsers set with no script and no fonts to fetch; and our mark."""

from typing import Any

from docutils import nodes
from latex2mathml.converter import convert

from .folder import MARK


def setup(app: Any) -> dict[str, Any]:
    app.add_html_math_renderer("mathml", (_inline, None), (_block, None))
    app.connect("html-page-context", _mark)
    return {"parallel_read_safe": True}


def _inline(writer: Any, node: nodes.math) -> None:
    writer.body.append(convert(node.astext()))
    raise nodes.SkipNode


def _block(writer: Any, node: nodes.math_block) -> None:
    parts = (convert(part, display="block") for part in side_by_side(node.astext()))
    writer.body.append(f'<div class="mlbio-formulas">{"".join(parts)}</div>')
    raise nodes.SkipNode


def side_by_side(latex: str) -> list[str]:
    """The formulas that share a line, so that a phone can set one below another."""
    parts = [part for part in latex.split(r"\qquad") if part.strip()]
    pairs = [("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end")]
    whole = all(part.count(a) == part.count(b) for part in parts for a, b in pairs)
    return parts if whole else [latex]


def _mark(app: Any, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    # An empty icon, or browsers would ask the host for one that is not there.
    context["metatags"] = f'{context.get("metatags", "")}{MARK}<link rel="icon" href="data:,">'
