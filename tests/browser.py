"""Real JupyterLab in Chromium, started by the `mlbio-lab` command. Benchmarks use it too."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PATIENCE = 180_000  # ms


class Lab:
    def __init__(self, browser, server, folder):
        self.browser, self.server, self.folder = browser, server, folder

    @contextmanager
    def page(self, notebook=None, run=True, port=None, **options):
        """A 1280 x 720 window on a notebook, or on whatever the command opens first.

        `port` is that of a line to the server, from proxy.py.
        """
        context = self.browser.new_context(viewport={"width": 1280, "height": 720}, **options)
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        path = f"lab/workspaces/w{time.time_ns()}/tree/{notebook}" if notebook else ""
        url = f"http://127.0.0.1:{port}/" if port else self.server["url"]
        page.goto(f"{url}{path}?token={self.server['token']}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        if run:
            command(page, "notebook:run-all-cells")
        try:
            yield page
        finally:
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            context.close()


def command(page, name, **arguments):
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


@contextmanager
def jupyter_lab(folder):
    with TemporaryDirectory() as home, sync_playwright() as playwright:
        homes = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
        launch = [sys.executable, "-c", "from mlbio_lab.course.command import main; main()"]
        options = [
            "--no-browser",
            "--allow-root",
            "--port=0",
            "--LabApp.expose_app_in_browser=True",
            # JupyterLab would otherwise ask the internet for news and for extensions.
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        settings = Path(home, "lab", "user-settings", "@jupyterlab", "apputils-extension")
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        with Path(home, "log").open("wb") as log:
            process = subprocess.Popen(
                [*launch, str(folder), *options],
                env=os.environ | dict.fromkeys(homes, home),
                stdout=log,
                stderr=log,
            )
        try:
            server = _wait_for_server(Path(home), process)
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
            expect.set_options(timeout=PATIENCE / 6)
            yield Lab(browser, server, Path(folder))
            browser.close()
        finally:
            process.terminate()
            process.wait(60)


def _wait_for_server(home, process):
    deadline = time.monotonic() + PATIENCE / 1000
    while process.poll() is None and time.monotonic() < deadline:
        if "is running at" in (home / "log").read_text(errors="replace"):
            return json.loads(next(home.glob("jpserver-*.json")).read_bytes())
        time.sleep(0.2)
    raise RuntimeError((home / "log").read_text(errors="replace"))
