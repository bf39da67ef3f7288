"""Runs tagkin or its tests from a checkout, with nothing but Python installed.

    python3 start.py serve ~/Pictures    any tagkin command
    python3 start.py test                the tests; further arguments go to pytest
    python3 start.py install [GROUP...]  only install, with dependency groups such as `test`

What is needed goes into .venv, at the versions in requirements.lock.
"""

import hashlib
import os
import platform
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
EXTRAS = {"test": "cluster", "oracle": "gpu"}
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
# pyvips is published only as source, but needs no compiler.
WHEELS_ONLY = ["--only-binary", ":all:", "--no-binary", "pyvips"]
SYSTEMS = (
    "Python {}.{} to {}.{}".format(*OLDEST_PYTHON, *NEWEST_PYTHON)
    + " on Linux (glibc 2.28 on x86-64, 2.35 on Arm), macOS 14 on Arm, or Windows on x86-64"
)


def cause(output):
    """Why pip failed, from what it printed."""
    if re.search("ConnectionError|ConnectTimeout|ReadTimeout|ProxyError|SSLError|Retrying", output):
        return "The packages could not be downloaded. Check your connection, and run this again."
    if "No space left" in output:
        return f"The disk is full. {VENV} needs about 1.5 GB."
    if re.search("No matching distribution|ResolutionImpossible|different Python", output):
        here = f"Python {platform.python_version()} on {platform.platform()}"
        return f"A dependency has no wheel for {here}. tagkin runs with {SYSTEMS}."
    return "The installation failed, for the reason above."


def install(groups):
    import tomllib
    import venv

    project, lock = ROOT / "pyproject.toml", ROOT / "requirements.lock"
    state = hashlib.sha256(project.read_bytes() + lock.read_bytes()).hexdigest()
    marks = [VENV / f"installed-{group}" for group in ["tagkin", *groups]]
    if all(mark.exists() and mark.read_text() == state for mark in marks):
        return
    known = tomllib.loads(project.read_text(encoding="utf-8"))["dependency-groups"]
    packages = [package for group in groups for package in known[group]]
    extras = ",".join(EXTRAS[group] for group in groups if group in EXTRAS)
    print(f"Downloading and installing tagkin's dependencies into {VENV}", file=sys.stderr)
    if not find_spec("ensurepip"):
        sys.exit("This Python cannot make a virtual environment. Run `apt install python3-venv`.")
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", lock]
    pip += [*([] if groups else WHEELS_ONLY), "-e", f"{ROOT}[{extras}]" if extras else ROOT]
    done = subprocess.run([*pip, *packages], capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stderr}\n{cause(done.stderr)}")
    for mark in marks:
        mark.write_text(state)


def run(*arguments):
    if os.name == "nt":
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [PYTHON, *arguments])


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"This is Python {platform.python_version()}. tagkin runs with {SYSTEMS}.")
    if arguments[:1] == ["install"]:
        install(arguments[1:])
    elif arguments[:1] == ["test"]:
        install(["test"])
        os.chdir(ROOT)
        run("-m", "pytest", *(arguments[1:] or IN_PARALLEL))
    else:
        install([])
        run("-P", "-m", "tagkin", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
