"""The reply to an answer. Help is folded away in the output, where no double-click can open it."""

import html
import re
import textwrap
from dataclasses import dataclass, field

UNANSWERED = "Replace the ... with your answer, and run the cell again."


@dataclass(frozen=True, repr=False)
class Verdict:
    passed: bool
    message: str
    hint: str = field(default="", compare=False)
    solution: str = field(default="", compare=False)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self._look()[0]} {self.message}".strip()

    def _repr_html_(self) -> str:
        heading, colour = self._look()
        reply = f"<b>{heading}</b> {html.escape(self.message)}"
        parts = [f'<div style="white-space: pre-wrap">{reply}</div>']
        if self.hint and not self.passed:
            parts.append(folded("Hint", prose(self.hint)))
        if self.solution:
            code = html.escape(textwrap.dedent(self.solution).strip())
            parts.append(folded("Solution", f"<pre><code>{code}</code></pre>"))
        return ruled("".join(parts), colour)

    def _look(self) -> tuple[str, str]:
        if self.message == UNANSWERED:
            return "Not answered yet.", "#767676"
        return ("✓ Correct.", "#009E73") if self.passed else ("✗ Not yet.", "#D55E00")


def prose(text: str) -> str:
    """Text as HTML, with whatever is in backticks set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))


def folded(summary: str, inside: str, group: str = "") -> str:
    """Opening one of a `group` closes the others."""
    return (
        f'<details name="{html.escape(group)}" style="margin: 0.3em 0">'
        f'<summary style="cursor: pointer">{summary}</summary>'
        f'<div style="margin: 0.3em 0 0.5em 1.1em">{inside}</div></details>'
    )


def ruled(inside: str, colour: str) -> str:
    style = f"border-left: 4px solid {colour}; padding-left: 0.6em"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{inside}</div>'
