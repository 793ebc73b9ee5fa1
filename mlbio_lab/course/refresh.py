"""Run lessons and store their outputs: `python -m mlbio_lab.course.refresh [NOTEBOOK ...]`."""

import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from ..core.progress import progress
from .stills import keep_stills

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    """Nothing that varies from run to run is kept, so an unchanged lesson keeps its bytes."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute(env=os.environ | {"MLBIO_LAB_STORING": "1", "TQDM_DISABLE": "1"})
    notebook.metadata = nbformat.from_dict(METADATA)
    keep_stills(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", newline="\n")


if __name__ == "__main__":
    paths = [Path(name) for name in sys.argv[1:]] or sorted(Path("notebooks").glob("*.ipynb"))
    if not paths:
        sys.exit("No lessons here: run this from the top of the repository, or name notebooks.")
    for path in progress(paths, "Refreshing"):
        refresh(path)
