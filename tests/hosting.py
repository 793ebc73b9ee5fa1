"""Binder's image without Docker: its Dockerfile, replayed in a folder by a user who is not root."""

import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from string import Template
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parents[1]
UID = os.getuid() or 61_000
# Left alone, JupyterLab would ask the internet for news and for extensions.
OFFLINE = """
c.LabApp.news_url = None
c.LabApp.extension_manager = "readonly"
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
"""


class Image:
    def __init__(self, root):
        self.root, self.folder, self.is_root = root, root, True
        ours = ("PYTHON", "JUPYTER", "IPYTHON", "VIRTUAL_ENV", "XDG_", "MPL", "PYTEST", "TMPDIR")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        self.env["PIP_COMPILE"] = "0"  # most modules are never imported

    def build(self):
        arguments = {"NB_UID": str(UID)}
        for line in (ROOT / "binder/Dockerfile").read_text().splitlines():
            if not line or line.startswith("#"):
                continue
            instruction, text = Template(line).substitute(self.env | arguments).split(" ", 1)
            text = text.replace("=/home/", f"={self.root}/home/")
            name, _, value = text.partition("=")
            match instruction:
                case "FROM":
                    self._lend_python(text)
                case "ARG":
                    arguments.setdefault(name, value)
                case "ENV":
                    self.env[name] = value
                case "RUN" if self.is_root:
                    self._add_user(text)
                case "USER":
                    assert self.env["USER"] == text
                    self.is_root = False
                case "WORKDIR":
                    self.folder = Path(text)
                case "COPY":
                    owner, source, target = text.split()
                    assert (owner, source) == (f"--chown={UID}", ".")
                    self._copy_the_clone(Path(target))
                case "RUN":
                    self.run(text)
                case "CMD":
                    self.command = shlex.join(json.loads(text))
                case _:
                    raise NotImplementedError(line)
        self.write(self.home / ".venv/etc/jupyter/jupyter_config.py", OFFLINE)
        return self

    @property
    def home(self):
        return Path(self.env["HOME"])

    def _lend_python(self, base):
        assert base.startswith("python:{}.{}.".format(*sys.version_info))
        (self.root / "bin").mkdir()
        (self.root / "bin/python").symlink_to(Path(sys.executable).resolve())
        tools = [str(Path(shutil.which(name)).parent) for name in ("node", "git")]
        self.env["PATH"] = os.pathsep.join([str(self.root / "bin"), *tools, os.defpath])

    def _add_user(self, command):
        """Stands in for `useradd`, with an account that only our own processes can see."""
        *words, name = shlex.split(command)
        assert words == ["useradd", "--create-home", "--uid", str(UID)]
        self.home.mkdir(parents=True)
        self.write(self.root / "passwd", f"{name}:x:{UID}:{UID}::{self.home}:/bin/sh\n")
        self.write(self.root / "group", f"{name}:x:{UID}:\n")
        self.env |= {
            "USER": name,
            "LD_PRELOAD": "libnss_wrapper.so",
            "NSS_WRAPPER_PASSWD": str(self.root / "passwd"),
            "NSS_WRAPPER_GROUP": str(self.root / "group"),
        }
        self.own(self.root)
        assert self.run("id -un").strip() == name, "install libnss-wrapper"

    def _copy_the_clone(self, target):
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
            if (ROOT / name).is_file():
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, target / name)
        self.own(target)

    def own(self, path):
        subprocess.run(["chown", "-hR", str(UID), path], check=True)

    def write(self, path, text):
        path.write_text(text)
        self.own(path)

    def _start(self, command, folder=None, **options):
        user = {} if os.getuid() else {"user": UID, "group": UID, "extra_groups": []}
        return subprocess.Popen(
            ["sh", "-ec", command],
            cwd=folder or self.folder,
            env=self.env,
            stderr=subprocess.STDOUT,
            text=True,
            **user | options,
        )

    def run(self, command, folder=None):
        process = self._start(command, folder, stdout=subprocess.PIPE)
        said, _ = process.communicate()
        assert process.returncode == 0, f"{command}\n{said}"
        return said

    @contextmanager
    def serve(self, command, url, folder=None):
        """Keep a server running, from when the URL answers. Its log is shown if the test fails."""
        process = self._start(f"exec {command}", folder)
        try:
            deadline = time.monotonic() + 180
            while not answers(url):
                assert process.poll() is None and time.monotonic() < deadline, command
                time.sleep(0.2)
            yield
        finally:
            process.terminate()
            process.wait(60)


def answers(url):
    with suppress(OSError), build_opener(ProxyHandler({})).open(url, timeout=5):
        return True
    return False


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
