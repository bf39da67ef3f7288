import html
import os
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import httpx
import pytest

from tagkin.web.browser import doorway, private_file

PAGE = "http://127.0.0.1:1/?token=secret&a"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says whose a connection is")
def test_the_doorway_tells_the_token_only_to_this_user_at_its_own_address(monkeypatch):
    with doorway(PAGE) as start, httpx.Client(trust_env=False) as client:
        assert client.get(start).headers["location"] == PAGE
        refusals = [client.get(start[:-1])]
        monkeypatch.setattr(os, "getuid", lambda: os.geteuid() + 1)
        refusals.append(client.get(start))
    for reply in refusals:
        assert reply.status_code == 403 and "secret" not in f"{reply.headers}{reply.text}"


def test_the_file_is_private_and_goes():
    with private_file(PAGE) as start:
        file = Path(url2pathname(urlsplit(start).path))
        assert html.escape(PAGE) in file.read_text()
        assert file.stat().st_mode & 0o077 == file.parent.stat().st_mode & 0o077 == 0
    assert not file.exists()
