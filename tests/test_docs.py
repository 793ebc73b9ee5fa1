import re
from pathlib import Path

import pytest
from driving import drive

import mlbio_lab

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def run_examples(page):
    names = {}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.S):
        exec(code, names)
    return names


def test_the_readme_example_runs():
    assert run_examples("README.md")["result"].auc > 0.98


def test_the_examples_of_extending_work(cancer):
    names = run_examples("docs/development.md")
    assert names["NearestMean"]().fit(cancer.X, cancer.y).score(cancer.X, cancer.y) > 0.85
    assert len(list(drive(names["hill"]()))) == 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_names_everything_public():
    text = (ROOT / "docs" / "api.md").read_text()
    parts = [mlbio_lab, mlbio_lab.datasets, mlbio_lab.explore, mlbio_lab.metrics, mlbio_lab.plots]
    assert [n for part in parts for n in part.__all__ if not re.search(rf"[`.]{n}\b", text)] == []
