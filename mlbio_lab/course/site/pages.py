"""A notebook, with its stored outputs, as a page of Markdown for Sphinx."""

import base64
import html
import io
import json
import re
from pathlib import Path
from string import Template
from typing import Any

from PIL import Image

from ..verdict import UNANSWERED
from .links import Links, Repository
from .recorder import Reel, is_for_the_web, store

HERE = Path(__file__).parent
WIDE = "---\nhide-toc: true\n---"  # the pictures need the room
# Cells that only fetch something to look at, whose code teaches nothing.
FETCHES = re.compile(r"((ask|draw|source)|\w+\.still)\(.*\)")
NOT_ANSWERED = re.compile(rf"<b>[^<]*</b> {re.escape(html.escape(UNANSWERED))}")


def lesson_page(notebook: Any, name: str, reels: dict[int, Reel], site: Path, links: Links) -> str:
    parts = []
    for i, cell in enumerate(notebook.cells):
        if not is_for_the_web(cell):
            continue
        if cell.cell_type == "markdown":
            parts.append(links.mend(cell.source, "notebooks"))
        elif cell.cell_type == "code":
            parts += _code_cell(cell, reels.get(i), site)
    if any(cell.cell_type == "code" for cell in notebook.cells):
        title, _, opening = parts[0].partition("\n")
        parts[:1] = [title, _ways_to_run(name, links.repository), opening]
    return "\n\n".join([WIDE, *parts]) + "\n"


def front_page(reel: Reel, pages: list[str], repository: Repository | None) -> str:
    lessons = [page for page in pages if page[0].isdigit()]
    reference = [page for page in pages if page not in [*lessons, "index", "search"]]
    binder, clone = "", "a clone of the course's repository"
    if repository:
        binder = f"[Open the course on Binder]({repository.binder()}), with nothing to install. "
        binder += "It takes a few minutes to start, and keeps none of your work."
        clone = f"a clone of [the repository]({repository.address})"
    return Template((HERE / "front.md").read_text()).substitute(
        explorer=_explorer(reel),
        count=len(lessons),
        first=lessons[0],
        lessons="\n".join(lessons),
        reference="\n".join(reference),
        binder=binder,
        clone=clone,
    )


def _ways_to_run(name: str, repository: Repository | None) -> str:
    ways = [f'<a href="notebooks/{name}" download>Download the notebook</a>']
    if repository:
        ways.append(f'<a href="{repository.binder(name)}">Run it on Binder</a>')
    return _raw(f'<p class="mlbio-ways">{" · ".join(ways)}</p>')


def _code_cell(cell: Any, reel: Reel | None, site: Path) -> list[str]:
    outputs = [
        _explorer(reel) if reel and out.output_type == "execute_result" else _output(out, site)
        for out in cell.outputs
    ]
    if cell.metadata.get("jupyter", {}).get("source_hidden") or FETCHES.fullmatch(cell.source):
        return outputs
    code = _fenced("python", cell.source)
    return [*outputs, code] if reel else [code, *outputs]


def _output(output: Any, site: Path) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        return _picture(
            base64.b64decode(data["image/png"]), output.metadata.get("image/png", {}), site
        )
    if "text/html" in data:
        shown = NOT_ANSWERED.sub("Work out your answer, then compare.", data["text/html"])
        return _raw(f'<div class="mlbio-output" tabindex="0">{shown}</div>')
    if "text/markdown" in data:
        return str(data["text/markdown"])
    text = html.escape(output.get("text") or data.get("text/plain", ""))
    return _raw(f'<pre class="mlbio-output" tabindex="0">{text.rstrip()}</pre>')


def _picture(png: bytes, about: dict[str, Any], site: Path) -> str:
    across, down = Image.open(io.BytesIO(png)).size
    width = about.get("width", across)
    return _raw(
        f'<div class="mlbio-still"><img src="{store(png, site / "pictures")}" loading="lazy" '
        f'width="{width}" height="{round(down * width / across)}" '
        f'alt="{html.escape(about.get("alt", ""))}"></div>'
    )


def _explorer(reel: Reel) -> str:
    """The first frame stands in for a reader who has no JavaScript."""
    data = json.dumps(reel, separators=(",", ":"), ensure_ascii=False).replace("<", r"\u003c")
    first, alt = reel["frames"][0], html.escape(reel["about"]["alt"])
    return _raw(
        f'<div class="mlbio-player"><script type="application/json">{data}</script>'
        f'<noscript><img src="{first["file"]}" alt="{alt}">{first["html"]}</noscript></div>'
    )


def _raw(markup: str) -> str:
    return _fenced("{raw} html", markup)


def _fenced(kind: str, text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{kind}\n{text}\n{fence}"
