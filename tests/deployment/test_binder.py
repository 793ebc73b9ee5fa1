import secrets

from hosting import free_port
from playwright.sync_api import expect
from slides import present_and_move_a_slider, save

from mlbio_lab.course.workspace import FIRST_LESSON


def test_the_image_opens_lesson_00_with_live_sliders(image, new_page):
    assert int(image.run("id -u")) != 0
    image.run("jupyter notebook --version && jupyter-lab --version")
    port, token = free_port(), secrets.token_hex()
    url = f"http://127.0.0.1:{port}/user/someone/"
    command = image.command.replace("0.0.0.0", "127.0.0.1")
    options = f"--port={port} --ServerApp.base_url=/user/someone/ --IdentityProvider.token={token}"
    with image.serve(f"{command} {options}", f"{url}api"):
        page = new_page()
        page.goto(f"{url}?token={token}")
        expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text(FIRST_LESSON)
        present_and_move_a_slider(page)
        save(page)
        listing = page.request.get(f"{url}api/contents").json()["content"]
    names = {entry["name"] for entry in listing}
    assert FIRST_LESSON in names and not names & {"source", "mlbio_lab"}
    saved = (image.home / "mlbio-course" / FIRST_LESSON).read_text()
    assert "image/png" in saved and "vnd.jupyter.widget-view" not in saved
