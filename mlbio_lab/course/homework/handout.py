"""Write the students' versions: `python -m mlbio_lab.course.homework.handout [FOLDER]`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from traitlets.config.loader import PyFileConfigLoader

from ..workspace import lessons_folder
from .layout import lay_out_course


def students_versions() -> dict[str, str]:
    """The text of each file that `nbgrader generate_assignment` releases, by its name."""
    with TemporaryDirectory() as name:
        course = Path(name)
        lay_out_course(course)
        config = PyFileConfigLoader("nbgrader_config.py", name).load_config()
        config.CourseDirectory.assignment_id = "hw*"
        config.GenerateAssignment.no_database, config.SaveCells.enabled = True, False
        GenerateAssignment(CourseDirectory(config=config), config=config).start()
        files = sorted(course.glob("release/*/*"))
        return {path.name: path.read_text() for path in files}


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else lessons_folder() / "homework"
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in students_versions().items():
        (folder / name).write_text(text, newline="\n")
        print(folder / name)
