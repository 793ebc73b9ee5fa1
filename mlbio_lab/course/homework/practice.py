"""Self-study: the grader's own tests give the verdicts, with hints and solutions on request."""

import ast
import html
import json
import re
import textwrap
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .layout import TEMPLATE
from .marks import NOT_ANSWERED, Finding, examine
from .student import PRACTICE, tidy_id

HELP = Path(__file__).with_name("help")
WRITTEN = 5  # the question that is answered in words
ONLY_IN_PRACTICE = f'Solutions are for practice. To see them, work with STUDENT_ID = "{PRACTICE}".'
TRY_FIRST = (
    "Try the question first, even with a guess, and run its cell. The check above has hints."
)


@dataclass(frozen=True, repr=False)
class Report:
    """The verdicts on one question. An answer that is not right yet has a folded hint."""

    findings: list[Finding]
    hints: dict[str, str]

    def __repr__(self) -> str:
        return "\n".join(f"{f.name}: {_look(f)[0]} {_message(f)}".strip() for f in self.findings)

    def _repr_html_(self) -> str:
        rows = []
        for finding in self.findings:
            verdict, colour = _look(finding)
            name, message = html.escape(finding.name), html.escape(_message(finding))
            row = f"<code>{name}</code> <b>{verdict}</b> {message}"
            if finding.earned < finding.points:
                hint = re.sub("`(.+?)`", r"<code>\1</code>", html.escape(self.hints[finding.name]))
                row += f'<details><summary style="cursor: pointer">Hint</summary>{hint}</details>'
            style = f"border-left: 4px solid {colour}; padding-left: 0.6em; margin: 0.4em 0"
            rows.append(f'<div style="{style}">{row}</div>')
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(rows)}</div>'


@dataclass(frozen=True, repr=False)
class Markdown:
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


class Practice:
    """Help with one of the six homeworks. `notebook` is the notebook's `globals()`."""

    def __init__(self, homework: str, notebook: dict[str, Any]) -> None:
        self._notebook = notebook
        self._help = tomllib.loads((HELP / f"{homework}.toml").read_text())
        cells = json.loads((TEMPLATE / "source" / homework / f"{homework}.ipynb").read_text())
        self._source = {
            cell["metadata"]["nbgrader"]["grade_id"]: "".join(cell["source"])
            for cell in cells["cells"]
        }

    def check(self, question: int) -> Report | None:
        """Judge the answers as the grader would. With a student's own ID, only their form."""
        if self._practising():
            return Report(self._findings(question), self._help["hints"])
        if "me.check(" in (checks := self._source[f"q{question}-check"]):
            exec(checks, self._notebook)
        return None

    def solution(self, question: int) -> Markdown:
        """The working, the answers and the code; for the written question, a model answer."""
        if question not in range(1, WRITTEN + 1):
            raise ValueError(f"The questions are 1 to {WRITTEN}, so there is no {question!r}.")
        if not self._practising():
            return Markdown(ONLY_IN_PRACTICE)
        answer = self._source[f"q{question}-answer"]
        if question == WRITTEN:
            scheme = _between("MARK SCHEME", self._source[f"q{question}"])
            return Markdown(f"**A model answer.** {answer}\n\n**Mark your own.** {scheme}")
        findings = self._findings(question)
        if all(finding.message == NOT_ANSWERED for finding in findings):
            return Markdown(TRY_FIRST)
        working, code = self._help["working"], _between("SOLUTION", answer)
        if answer.startswith("def "):
            signature = answer.partition("\n")[0]
            steps = working[findings[0].name.partition(",")[0]]
            code = f"{signature}\n{textwrap.indent(code, '    ')}"
        else:
            steps = "\n".join(f"- `{f.name}` is **{f.right}**. {working[f.name]}" for f in findings)
        return Markdown(f"{steps}\n\nIn code:\n\n```python\n{code}\n```")

    def _practising(self) -> bool:
        return tidy_id(self._notebook.get("STUDENT_ID")) == PRACTICE

    def _findings(self, question: int) -> list[Finding]:
        """Run the very function that nbgrader runs: the one in the question's hidden test."""
        statements = ast.parse(self._source[f"q{question}-marks"]).body
        (test,) = (line for line in statements if isinstance(line, ast.FunctionDef))
        names: dict[str, Any] = {}
        exec(ast.unparse(test), names)
        return examine(names[test.name], self._notebook)


def _between(marker: str, text: str) -> str:
    (inside,) = re.findall(rf"BEGIN {marker}[^\n]*\n(.*)\n[^\n]*END {marker}", text, re.DOTALL)
    return textwrap.dedent(inside).strip()


def _look(finding: Finding) -> tuple[str, str]:
    if finding.message == NOT_ANSWERED:
        return "Not answered yet.", "#767676"
    return (
        ("✓ Correct.", "#009E73") if finding.earned == finding.points else ("✗ Not yet.", "#D55E00")
    )


def _message(finding: Finding) -> str:
    return "" if finding.message == NOT_ANSWERED else finding.message
