"""`mlbio-lab homework FOLDER`: an nbgrader course, ready to use."""

from pathlib import Path

TEMPLATE = Path(__file__).parent / "template"
NEXT_STEPS = """The course is in {folder}
It holds the solutions, so keep it where students cannot read it. From that folder:

  nbgrader generate_assignment hw1   write the students' version to release/hw1
  nbgrader release_assignment hw1    put it in the exchange, or hand out release/hw1 yourself
  nbgrader collect hw1               or put each notebook at submitted/STUDENT_ID/hw1/hw1.ipynb
  nbgrader autograde hw1             runs students' code: docs/homework.md says how to isolate it
  mlbio-lab homework . --open        open Formgrader, to mark the written answers
  nbgrader generate_feedback hw1     write a page for each student, in feedback/
  nbgrader export                    write the marks to grades.csv

The assignments are hw1 to hw6. Copy source/blank to start one of your own."""


def lay_out_course(folder: Path) -> str:
    """Add the files that are missing, and return what to do next.

    Unlike a lesson, a file that is already there is never updated: it may have been set.
    """
    kept = []
    for path in sorted(TEMPLATE.rglob("*")):
        name = path.relative_to(TEMPLATE)
        if path.suffix not in (".py", ".ipynb") or ".ipynb_checkpoints" in name.parts:
            continue
        target = folder / name
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(path.read_bytes())
        elif target.read_bytes() != path.read_bytes():
            kept.append(f"Kept your {name.as_posix()}, which differs from {path}")
    (folder / "exchange").mkdir(exist_ok=True)
    return "\n".join([*kept, NEXT_STEPS.format(folder=folder.resolve())])
