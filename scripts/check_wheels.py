"""Checks that the locked dependencies have wheels on every system that tagkin is meant for."""

import os
import subprocess
import sys

from start import NEWEST_PYTHON, OLDEST_PYTHON, ROOT, WHEELS_ONLY

PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_35",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]


def resolves(platform, python):
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml"]
    command += ["-c", "requirements.lock", *WHEELS_ONLY, "--python-platform", platform]
    command += ["--python-version", ".".join(map(str, python))]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "14.0"}
    return not subprocess.call(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    pairs = [(each, python) for each in PLATFORMS for python in (OLDEST_PYTHON, NEWEST_PYTHON)]
    if failed := [pair for pair in pairs if not resolves(*pair)]:
        sys.exit(f"No wheels for {failed}.")
