"""Links written for Jupyter and GitHub, turned into links between pages."""

import posixpath
import re
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import quote, unquote

from myst_parser.mdit_to_docutils.base import default_slugify

# Code comes first, so that nothing in it is taken for a link.
CODE_OR_LINK = re.compile(r"```.*?```|`[^`\n]*`|(?<!!)\[([^\[\]]*)\]\(([^()\s]+)\)", re.DOTALL)
ELSEWHERE = {"README": "index", "mlbio_lab/datasets/data/NOTICE": "docs/credits"}


@dataclass(frozen=True)
class Repository:
    name: str  # OWNER/NAME, on GitHub

    @classmethod
    def at(cls, address: str) -> Repository:
        site = r"(?:(?:https://)?(?:www\.)?github\.com/|git@github\.com:)?"
        if found := re.fullmatch(rf"{site}([\w-]+/[\w.-]+?)(?:\.git)?/?", address.strip()):
            return cls(found[1])
        raise ValueError(f"Give the repository as https://github.com/OWNER/NAME; got {address!r}.")

    @property
    def address(self) -> str:
        return f"https://github.com/{self.name}"

    def binder(self, notebook: str = "") -> str:
        opening = f"?urlpath={quote(f'lab/tree/{notebook}', safe='')}" if notebook else ""
        return f"https://mybinder.org/v2/gh/{self.name}/HEAD{opening}"


@dataclass(frozen=True)
class Links:
    pages: Collection[str]
    repository: Repository | None

    def mend(self, markdown: str, folder: str) -> str:
        """`folder` is where the text lives in the repository: "notebooks" or "docs"."""
        return CODE_OR_LINK.sub(lambda found: self._mended(found, folder), markdown)

    def _mended(self, found: re.Match[str], folder: str) -> str:
        words, target = found.groups()
        if target is None or re.match(r"\w+:", target):
            return found[0]
        file, hash_sign, heading = target.partition("#")
        anchor = hash_sign + default_slugify(unquote(heading))
        if not file:
            return f"[{words}]({anchor})"
        path = posixpath.normpath(posixpath.join(folder, file))
        stem = posixpath.splitext(path)[0]
        page = ELSEWHERE.get(stem, stem.removeprefix("notebooks/"))
        if page in self.pages:
            return f"[{words}](/{page}.md{'' if page == 'index' else anchor})"
        if self.repository:
            return f"[{words}]({self.repository.address}/blob/HEAD/{path})"
        return words
