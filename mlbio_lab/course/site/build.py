"""Gather the pages, record their explorers, and have Sphinx bind them."""

import io
import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from ...core.progress import progress
from ...explore import engine
from ..workspace import lessons_folder
from . import folder as ours
from .links import Links, Repository
from .pages import front_page, lesson_page
from .recorder import record_front, record_lesson

HERE = Path(__file__).parent
ENGINE = Path(engine.__file__).parent
NOTICE = HERE.parents[1] / "datasets" / "data" / "NOTICE.md"
SETTINGS = {
    "project": "mlbio_lab",
    "language": "en",
    "extensions": ["myst_parser", f"{__package__}.sphinx_extension"],
    "exclude_patterns": ["_extra"],
    "myst_enable_extensions": ["dollarmath"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 4,
    "suppress_warnings": ["myst.header"],  # a slide's heading may skip a level
    "smartquotes": False,  # the "..." of an exercise is code
    "html_theme": "furo",
    "html_title": "Classification for biologists",
    "html_math_renderer": "mathml",
    "html_static_path": ["_static"],
    "html_extra_path": ["_extra"],
    "html_css_files": ["screen.css", "site.css"],
    "html_js_files": [("explorers.js", {"defer": "defer"})],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_show_sphinx": False,
    "html_use_index": False,
    "html_theme_options": {"top_of_page_buttons": []},
}


def build_site(folder: Path, repository: str | None = None, quick: bool = False) -> Path:
    """Write the site, and return its front page. `quick` records little but each slider's ends."""
    home = Repository.at(repository) if repository else None
    notebooks = sorted(lessons_folder().glob("*.ipynb"))
    manuals = {f"docs/{path.stem}": path for path in sorted(docs_folder().glob("*.md"))}
    manuals["docs/credits"] = NOTICE
    pages = ["index", "search", *(path.stem for path in notebooks), *manuals]
    ours.check(folder, [f"{page}.html" for page in pages])  # before the minutes of work

    with TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "built")
        _lay_out(source, notebooks)
        links = Links(pages, home)
        for name, path in manuals.items():
            (source / f"{name}.md").write_text(links.mend(path.read_text(), "docs"))
        extra = source / "_extra"
        with ProcessPoolExecutor(min(os.process_cpu_count() or 1, 4)) as pool:
            front = pool.submit(record_front, extra, quick)
            jobs = {path: pool.submit(record_lesson, path, extra, quick) for path in notebooks}
            try:
                for path, job in progress(jobs.items(), "Recording explorers"):
                    page = lesson_page(
                        nbformat.read(path, 4), path.name, job.result(), extra, links
                    )
                    (source / f"{path.stem}.md").write_text(page)
            except BaseException:
                pool.shutdown(cancel_futures=True)
                raise
            (source / "index.md").write_text(front_page(front.result(), pages, home))
        _bind(source, built, Path(scratch, "doctrees"))
        ours.replace(folder, built)
    return folder / "index.html"


def docs_folder() -> Path:
    """Beside the lessons: inside the package when installed, and at the top of a checkout."""
    return lessons_folder().parent / "docs"


def _lay_out(source: Path, notebooks: list[Path]) -> None:
    for name in ("docs", "_static", "_extra/frames", "_extra/pictures", "_extra/notebooks"):
        (source / name).mkdir(parents=True)
    for path in notebooks:
        shutil.copy(path, source / "_extra" / "notebooks")
    for path in docs_folder().iterdir():
        if path.suffix in (".png", ".gif", ".webp"):
            shutil.copy(path, source / "docs")
    for path in (ENGINE / "screen.css", HERE / "site.css"):
        shutil.copy(path, source / "_static")
    scripts = [(ENGINE / "panel.js").read_text(), (HERE / "player.js").read_text()]
    (source / "_static" / "explorers.js").write_text("{\n" + "\n".join(scripts) + "}\n")
    (source / "_extra" / ".nojekyll").touch()  # or GitHub Pages would leave out _static


def _bind(source: Path, built: Path, doctrees: Path) -> None:
    """Sphinx's warnings, such as a link to nowhere, go to stderr."""
    with patch_docutils(), docutils_namespace():
        Sphinx(
            source, None, built, doctrees, "html", dict(SETTINGS), io.StringIO(), sys.stderr
        ).build()
