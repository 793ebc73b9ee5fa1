"""The lessons as web pages, for readers with no kernel. nbconvert does the work."""

import html
import re
from pathlib import Path
from typing import Any

import nbformat
from nbconvert import HTMLExporter

from ..core.progress import progress
from .workspace import lessons_folder

MARK = '<meta name="generator" content="mlbio-lab">'


def build_site(folder: Path) -> Path:
    """Write a page for each lesson, from its stored outputs, and return the first page."""
    lessons = sorted(lessons_folder().glob("[0-9][0-9]_*.ipynb"))
    pages = {f"{lesson.stem}.html": lesson for lesson in lessons} | {"index.html": lessons[0]}
    for path in (folder / name for name in pages):
        if path.exists() and MARK.encode() not in path.read_bytes():
            raise ValueError(
                f"{path} is not one of our pages, and would be lost: use a new folder."
            )
    folder.mkdir(parents=True, exist_ok=True)
    exporter = HTMLExporter(
        exclude_input_prompt=True, exclude_output_prompt=True, require_js_url=""
    )
    for name, lesson in progress(pages.items(), "Building pages"):
        notebook = nbformat.read(lesson, as_version=4)
        notebook.metadata.title = notebook.cells[0].source.splitlines()[0].lstrip("# ")
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = re.sub(r"(\]\(\d\d_\w+)\.ipynb", r"\1.html", cell.source)
            for output in cell.get("outputs", []):
                if "image/png" in output.get("data", {}):
                    output.data = {"text/html": _described_image(output)}
        page, _ = exporter.from_notebook_node(notebook)
        (folder / name).write_text(page.replace("<head>", f"<head>{MARK}", 1))
    return folder / "index.html"


def _described_image(output: Any) -> str:
    """nbconvert would drop the picture's description."""
    about = output.metadata["image/png"]
    source = f"data:image/png;base64,{output.data['image/png']}"
    return f'<img width="{about["width"]}" alt="{html.escape(about["alt"])}" src="{source}">'
