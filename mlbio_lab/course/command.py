"""The `mlbio-lab` command."""

import argparse
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from .workspace import DEFAULT_FOLDER, FIRST_LESSON, choose_folder, copy_lessons

FRONTEND = Path(__file__).with_name("frontend")
TABS = ".mlbio-lab-tabs"  # where JupyterLab remembers what was open in this folder
USAGE = """mlbio-lab [FOLDER] [--no-launch] [JUPYTER OPTIONS]
       mlbio-lab homework FOLDER   lay out an nbgrader course; --open opens Formgrader
       mlbio-lab site FOLDER       build the course as a website"""
# Options that take no value, so that a word after one of them is FOLDER.
SWITCHES = ("--no-launch", "--open", "--no-browser", "--allow-root", "--debug", "-y")


def main(argv: list[str] | None = None) -> None:
    argv = sys.argv[1:] if argv is None else argv
    try:
        if argv[:1] == ["homework"]:
            _homework(argv[1:])
        elif argv[:1] == ["site"]:
            _site(argv[1:])
        else:
            _open_course(argv)
    except (OSError, ValueError) as error:
        sys.exit(f"mlbio-lab: {error}")


def jupyter_settings(folder: Path) -> dict[str, dict[str, str]]:
    """Where JupyterLab opens and how it saves. Its address and token stay Jupyter's own affair."""
    folder = folder.resolve()
    lab = {}
    if os.access(folder, os.W_OK):
        lab["workspaces_dir"] = str(folder / TABS)
    if not any(folder.glob(f"{TABS}/default-*")):
        lab["default_url"] = f"/lab/tree/{FIRST_LESSON}"
    return {
        "ServerApp": {"root_dir": str(folder)},
        "LabApp": lab,
        "FileContentsManager": {"pre_save_hook": "mlbio_lab.course.stills.before_save"},
    }


def _open_course(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(
        usage=USAGE,
        description="Copy the lessons to FOLDER and open them in JupyterLab. Your edits are never "
        "overwritten. Other options, such as --port 9000, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="FOLDER",
        help=f"where your copy lives (default: the one that you are in, or else {DEFAULT_FOLDER})",
    )
    parser.add_argument("--no-launch", "--open", action="store_true", help="only copy the lessons")
    options, for_jupyter = parser.parse_known_args(_join_values(argv))
    if stray := [word for word in for_jupyter if options.no_launch or not word.startswith("-")]:
        parser.error(f"cannot use {' '.join(stray)} (put a folder with spaces in quotes)")
    folder = choose_folder(options.folder)
    for line in [*copy_lessons(folder), f"The lessons are in {folder.resolve()}"]:
        print(line, flush=True)
    if not options.no_launch:
        _require("jupyterlab", "lab")
        from jupyterlab.labapp import LabApp

        settings = jupyter_settings(folder).items()
        ours = [f"--{app}.{key}={value}" for app, group in settings for key, value in group.items()]
        # An editable install's copy of the extension is as old as the install; this one is not.
        ours.append(f"--LabApp.extra_labextensions_path={FRONTEND}")
        ours.append(f"--ServerApp.jpserver_extensions={__package__}.homework.formgrader=True")
        given = {word.partition("=")[0] for word in for_jupyter}
        LabApp.launch_instance([w for w in ours if w.partition("=")[0] not in given] + for_jupyter)


def _homework(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="mlbio-lab homework",
        description="Lay out an nbgrader course in FOLDER. No file that is there is changed.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument(
        "--open", action="store_true", help="open it at Formgrader; other options go to JupyterLab"
    )
    options, for_jupyter = parser.parse_known_args(_join_values(argv))
    if stray := [word for word in for_jupyter if not (options.open and word.startswith("-"))]:
        parser.error(f"cannot use {' '.join(stray)} (put a folder with spaces in quotes)")
    _require("nbgrader", "teach")
    from .homework.formgrader import open_formgrader
    from .homework.layout import lay_out_course

    if not (options.open and (options.folder / "nbgrader_config.py").exists()):
        print(lay_out_course(options.folder), flush=True)
    if options.open:
        open_formgrader(options.folder, for_jupyter)


def _site(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="mlbio-lab site",
        description="Build the course in FOLDER as a website, whose sliders need no Python.",
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--repository", metavar="URL", help="on GitHub, for the links to Binder")
    parser.add_argument("--quick", action="store_true", help="record only the ends of each slider")
    options = parser.parse_args(argv)
    for module in ("furo", "latex2mathml", "myst_parser", "nbformat"):
        _require(module, "site")
    from .site.build import build_site

    print(f"Open {build_site(options.folder, options.repository, options.quick)}")


def _join_values(argv: list[str]) -> list[str]:
    """Write `--port 9000` as `--port=9000`, lest 9000 be taken for the folder."""
    words: list[str] = []
    for word in argv:
        last = words[-1] if words else ""
        wants_value = last.startswith("--") and "=" not in last and last not in SWITCHES
        if wants_value and not word.startswith("-"):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words


def _require(module: str, extra: str) -> None:
    if find_spec(module) is None:
        sys.exit(
            f'mlbio-lab: {module} is not installed. In the clone, run: pip install ".[{extra}]"'
        )
