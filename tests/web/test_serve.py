import signal
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx

from tagkin.web import address
from tests.helpers import QUICK


def test_it_opens_the_browser_indexes_and_stops_on_ctrl_c(
    launch, collection, make_photo, tmp_path, monkeypatch
):
    folder = make_photo("a.jpg").parent
    collection.index(folder, descriptors=QUICK)
    make_photo("b.jpg")
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f"#!{sys.executable}\nimport sys\nopen('{opened}', 'w').write(sys.argv[1])")
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))

    process, printed = launch(folder)
    assert urlsplit(printed).hostname == "127.0.0.1"
    with httpx.Client(trust_env=False, timeout=60) as client:
        while client.get(printed.replace("/?", "/api/status?")).json()["encoded"] < 2:
            time.sleep(0.05)
        assert client.get(opened.read_text()).headers["location"] == printed
    token = printed.partition("token=")[2]
    assert len(token) > 40 and token not in opened.read_text()

    process.send_signal(signal.SIGINT)
    rest, errors = process.communicate(timeout=60)
    assert (process.returncode, rest) == (0, "")
    assert "Traceback" not in errors and token not in errors


def test_stopping_does_not_wait_for_a_request_that_never_ends(launch):
    stuck = (
        "import tagkin, threading, tagkin.cli.main as cli\n"
        "tagkin.Collection.problems = lambda _: print(flush=True) or threading.Event().wait()\n"
        "cli.main()"
    )
    process, printed = launch("--no-browser", program=("-c", stuck))
    page = urlsplit(printed)
    with closing(HTTPConnection(page.netloc)) as connection:
        connection.request("GET", f"/api/problems?{page.query}")
        process.stdout.readline()
        process.terminate()
        errors = process.communicate(timeout=60)[1]
    assert (process.returncode, "Traceback" in errors) == (0, False)


def test_a_busy_port_is_named_if_asked_for_and_else_avoided(tagkin, monkeypatch):
    with address.listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        run = tagkin("serve", "--port", port, "--no-browser")
        assert (run.code, run.out) == (1, "")
        assert f"Port {port} is in use" in run.err

        monkeypatch.setattr(address, "DEFAULT_PORT", port)
        with address.listen("127.0.0.1", None) as other:
            assert other.getsockname()[1] != port


def test_a_mistyped_folder_is_refused_before_anything_starts(tagkin, tmp_path):
    run = tagkin("serve", tmp_path / "nowhere", "--no-browser")
    assert (run.code, run.out) == (1, "")
    assert "nowhere is not a folder" in run.err
