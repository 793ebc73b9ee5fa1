"""The "JupyterHub" section of docs/teaching.md, followed on a real hub on loopback.

As on a hub of containers, everyone has a home of their own under the one Unix name, jovyan.
"""

import csv
import re
import secrets

from hosting import ROOT, free_port
from playwright.sync_api import expect
from slides import choose, present_and_move_a_slider, save

from mlbio_lab.course.workspace import FIRST_LESSON

SECTION = (ROOT / "docs/teaching.md").read_text().partition("## JupyterHub")[2]
STUDENTS = ["ada", "ben"]
HUB = """
c.JupyterHub.bind_url = "{url}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[0]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.command = ["{folder}/node_modules/.bin/configurable-http-proxy"]
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = "{password}"
c.Authenticator.allowed_users = {students}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.env_keep = ["PATH", "LD_PRELOAD", "NSS_WRAPPER_PASSWD", "NSS_WRAPPER_GROUP"]
c.Spawner.http_timeout = 180
"""


def test_two_students_pull_the_lessons_move_a_slider_fetch_and_hand_in(image, new_page):
    folder, password = image.home / "hub", secrets.token_hex()
    address = f"127.0.0.1:{free_port()}"
    text = (
        SECTION.replace("https://github.com/OWNER/lessons", f"file://{folder}/remote/lessons")
        .replace("https://HUB", f"http://{address}")
        .replace("/srv/exchange", f"{folder}/exchange")
    )
    install, settings, publish, link, exchange = re.findall(r"```\w+\n(.*?)```", text, re.S)

    # The hub's administrator.
    image.run(f"mkdir {folder} && npm install --silent --prefix {folder} configurable-http-proxy@5")
    image.run(f"pip install -q jupyterhub && {install}", image.home / "source")
    image.write(image.home / ".venv/etc/jupyter/jupyter_server_config.py", settings)
    image.run(exchange.replace("/etc/jupyter", str(image.home / ".venv/etc/jupyter")))
    ports = [free_port(), free_port()]
    hub = {"url": f"http://{address}", "folder": folder, "password": password, "students": STUDENTS}
    image.write(folder / "jupyterhub_config.py", HUB.format(ports=ports, **hub))

    # The instructor.
    image.run("git config --global user.name Test; git config --global user.email t@example.org")
    image.run(f"git init -q --bare -b main remote/lessons\n{publish}", folder)
    image.run("mlbio-lab homework course", folder)
    course = folder / "course"
    with (course / "nbgrader_config.py").open("a") as config:
        config.write(f'c.Exchange.root = "{folder}/exchange"\n')
    image.run("nbgrader generate_assignment hw1 && nbgrader release_assignment hw1", course)

    with image.serve("jupyterhub", f"http://{address}/hub/api", folder):
        for name in STUDENTS:
            page = new_page()
            page.goto(link.strip())
            page.get_by_label("Username").fill(name)
            page.get_by_label("Password").fill(password)
            page.get_by_role("button", name="Sign in").click()
            expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text(FIRST_LESSON)
            present_and_move_a_slider(page)
            save(page)
            saved = (folder / name / "lessons" / FIRST_LESSON).read_text()
            assert "image/png" in saved and "vnd.jupyter.widget-view" not in saved

            choose(page, "Nbgrader", "Assignment List")
            page.get_by_role("button", name="Fetch", exact=True).click()
            expect(page.get_by_role("button", name="Submit")).to_be_visible()
            homework = folder / name / "hw1/hw1.ipynb"
            typed = f'STUDENT_ID = \\"{name}\\"'
            homework.write_text(homework.read_text().replace("STUDENT_ID = ...", typed))
            page.get_by_role("button", name="Submit").click()
            expect(page.locator("#submitted_assignments_list")).to_contain_text("hw1")
            if name != STUDENTS[-1]:
                page.close()

        # Another click on the link brings what is new, and keeps the student's work.
        news = "echo Read lesson 01. > news.txt; git add .; git commit -m 'Add news'; git push"
        image.run(news, folder / "lessons")
        page.goto(link.strip())
        page.wait_for_url("**/lab/**")
        assert (folder / name / "lessons/news.txt").is_file()
        assert (folder / name / "lessons" / FIRST_LESSON).read_text() == saved

    image.run("nbgrader collect hw1 && nbgrader autograde hw1 && nbgrader export", course)
    for name in STUDENTS:
        handed_in = (course / "submitted" / name / "hw1/hw1.ipynb").read_text()
        assert handed_in == (folder / name / "hw1/hw1.ipynb").read_text()
        assert f'\\"{name}\\"' in handed_in
    rows = csv.DictReader((course / "grades.csv").read_text().splitlines())
    marks = {row["student_id"]: float(row["score"]) for row in rows if row["timestamp"]}
    assert marks == dict.fromkeys(STUDENTS, 0)  # they answered nothing
