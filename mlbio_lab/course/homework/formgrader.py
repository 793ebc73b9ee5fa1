"""Open a course at Formgrader; and, among the lessons, say how to."""

import os
import sysconfig
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.utils import url_path_join
from tornado.web import authenticated
lazy from jupyterlab.labapp import LabApp

PAGE = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Formgrader</title>
<body style="font: 17px/1.5 sans-serif; padding: 1em 2em; max-width: 40em; background: white">
<h1>Formgrader works in your homework course</h1>
<p>This JupyterLab holds the lessons. The course holds solutions and marks, so it has a folder of
its own. To open it at Formgrader, run this in a terminal, with that folder's name:</p>
<pre>mlbio-lab homework my-course --open</pre>
<p>If there is no course in that folder yet, the command lays one out.</p></body></html>"""


def open_formgrader(course: Path, for_jupyter: list[str]) -> None:
    os.chdir(course)  # where nbgrader looks for its settings
    # nbgrader runs `alembic` by name, which fails unless the environment was activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    ours = [f"--ServerApp.root_dir={Path.cwd()}", "--LabApp.default_url=/formgrader"]
    LabApp.launch_instance(ours + for_jupyter)


class Signpost(JupyterHandler):
    @authenticated
    def get(self) -> None:
        self.finish(PAGE)


# This module is also an extension of Jupyter's server, which `mlbio-lab` switches on.
def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # Extensions load in alphabetical order, and the first handler wins: ours, before nbgrader's.
    in_a_course = Path("nbgrader_config.py").exists() and Path.cwd().is_relative_to(server.root_dir)
    if not in_a_course:
        address = url_path_join(server.base_url, "formgrader/?")
        server.web_app.add_handlers(".*$", [(address, Signpost)])
