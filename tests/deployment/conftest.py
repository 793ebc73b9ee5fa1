"""The course as it is put before a class. Hubs and installs share Binder's environment."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from browser import CHROMIUM, OFFLINE
from hosting import Image
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="session")
def image():
    with TemporaryDirectory() as root:  # pytest's own folders are closed to other users
        yield Image(Path(root)).build()


@pytest.fixture
def new_page():
    """Each page is a different person's browser."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        expect.set_options(timeout=120_000)

        def new_page():
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.set_default_timeout(120_000)
            return page

        yield new_page
        browser.close()
