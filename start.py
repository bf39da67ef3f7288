"""Runs tagkin or its tests from a checkout, with nothing but Python installed.

    python3 start.py serve ~/Pictures    any tagkin command
    python3 start.py test                the tests; further arguments go to pytest
    python3 start.py install [GROUP...]  only install, with dependency groups such as `test`

What is needed goes into .venv, at the versions in requirements.lock.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def install(groups):
    import tomllib

    project, lock = ROOT / "pyproject.toml", ROOT / "requirements.lock"
    state = hashlib.sha256(project.read_bytes() + lock.read_bytes()).hexdigest()
    marks = [VENV / f"installed-{group}" for group in ["tagkin", *groups]]
    if all(mark.exists() and mark.read_text() == state for mark in marks):
        return
    known = tomllib.loads(project.read_text(encoding="utf-8"))["dependency-groups"]
    packages = [package for group in groups for package in known[group]]
    target = f"{ROOT}[gpu,cluster]" if "test" in groups else str(ROOT)
    print(f"Downloading and installing tagkin's dependencies into {VENV}", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", str(lock), "-e", target, *packages], stdout=sys.stderr):
        sys.exit("The installation failed. Check your connection, and run this again.")
    for mark in marks:
        mark.write_text(state)


def run(*arguments):
    if os.name == "nt":
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [PYTHON, *arguments])


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("tagkin needs Python 3.11 or later.")
    if arguments[:1] == ["install"]:
        install(arguments[1:])
    elif arguments[:1] == ["test"]:
        install(["test"])
        os.chdir(ROOT)
        run("-m", "pytest", *arguments[1:])
    else:
        install([])
        run("-P", "-m", "tagkin", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
