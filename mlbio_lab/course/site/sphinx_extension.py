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
    writer.body.append(convert(node.astext(), display="block"))
    raise nodes.SkipNode


def _mark(app: Any, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    # An empty icon, or browsers would ask the host for one that is not there.
    context["metatags"] = f'{context.get("metatags", "")}{MARK}<link rel="icon" href="data:,">'
