"""Multiple-choice questions. They are plain HTML, so they work with no kernel too."""

from dataclasses import dataclass
from string import ascii_uppercase

from .exercise import find
from .verdict import folded, prose, ruled


@dataclass(frozen=True, repr=False)
class Question:
    """`options` maps each option to its reply. The right one's reply starts with "Yes"."""

    text: str
    options: dict[str, str]

    def __repr__(self) -> str:
        options = (f"{letter}. {option}" for letter, option in zip(ascii_uppercase, self.options))
        return "\n".join([self.text, *options])

    def _repr_html_(self) -> str:
        parts = [f"<p><b>{prose(self.text)}</b></p>"]
        for letter, (option, reply) in zip(ascii_uppercase, self.options.items()):
            mark = "✓" if reply.startswith("Yes") else "✗"
            parts.append(folded(f"{letter}. {prose(option)}", f"{mark} {prose(reply)}", self.text))
        return ruled("".join(parts), "#0072B2")


class Quiz(list[Question]):
    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self))

    def _repr_html_(self) -> str:
        return "<br>".join(question._repr_html_() for question in self)


def ask(name: str) -> Question | Quiz:
    """A lesson's question, such as "01/memory", or the recap of a part, such as "05/recap"."""
    return find(name, "QUESTIONS")
