"""nbgrader's `autograde` and `generate_feedback`, with renamed notebooks and our feedback page."""

from pathlib import Path
from typing import Any

from nbconvert import NotebookExporter
from nbgrader.apps import api, autogradeapp, generatefeedbackapp
from nbgrader.converters import Autograde, GenerateFeedback, NbGraderException

from .feedback import FeedbackPage


class StandInExporter(NotebookExporter):
    """Read the folder's only notebook in place of one that is not there."""

    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        path = Path(filename)
        if not path.exists():
            (path,) = path.parent.glob("*.ipynb")
        return super().from_filename(str(path), resources, **options)


class AutogradeRenamed(Autograde):
    """Mark `hw2 (1).ipynb` as `hw2.ipynb`, without touching what was handed in."""

    notebooks: list[str]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.exporter_class = StandInExporter

    def init_assignment(self, assignment_id: str, student_id: str) -> None:
        wanted, given = self._released(assignment_id), [Path(name) for name in self.notebooks]
        if len(wanted) == 1 and wanted[0] not in [path.stem for path in given]:
            (name,), first = wanted, given[0]
            about = f"{student_id} handed in {', '.join(repr(path.name) for path in given)}"
            another = name not in first.stem and any(n in first.stem for n in self._released("*"))
            if len(given) > 1 or another:
                raise NbGraderException(
                    f"{about}, and no {name}.ipynb. Give that name to the one to mark, "
                    f"in {first.parent}, and grade it again."
                )
            self.log.warning("%s, which is marked as %s.ipynb.", about, name)
            self.notebooks = [str(first.with_stem(name))]
        super().init_assignment(assignment_id, student_id)

    def _released(self, assignment: str) -> list[str]:
        release = Path(self.coursedir.root, self.coursedir.release_directory)
        return [path.stem for path in release.glob(f"{assignment}/*.ipynb")]


class FeedbackByQuestion(GenerateFeedback):
    def start(self) -> None:
        if self.config.HTMLExporter.template_name == "feedback":  # not the instructor's own
            self.exporter_class = FeedbackPage
        super().start()


def install() -> None:
    """nbgrader has no setting for these classes: put ours where its commands and API look."""
    api.Autograde = autogradeapp.Autograde = AutogradeRenamed
    api.GenerateFeedback = generatefeedbackapp.GenerateFeedback = FeedbackByQuestion
