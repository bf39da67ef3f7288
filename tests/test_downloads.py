import hashlib
import random

import pytest

from tagkin.downloads import DownloadFailed, download
from tests.file_server import serving

CONTENT = random.Random(0).randbytes(1000)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with serving({"file": CONTENT}) as server:
        yield server


@pytest.fixture
def get(server, tmp_path):
    def get(progress=lambda done, total: None, largest=2000, **options):
        download(f"{server.address}/file", tmp_path / "file", progress, largest=largest, **options)
        assert kept(tmp_path) == {"file": len(server.files["file"])}
        return (tmp_path / "file").read_bytes()

    return get


def kept(folder):
    return {path.name: size for path in folder.iterdir() if (size := path.stat().st_size)}


def stop_halfway(server, get):
    server.stop_at = 500
    with pytest.raises(DownloadFailed, match="closed early"):
        get()
    server.stop_at, server.requests = None, []


def test_stops_leave_one_part_and_the_next_try_asks_only_for_the_rest(server, get, tmp_path):
    stop_halfway(server, get)
    stop_halfway(server, get)
    assert list(kept(tmp_path).values()) == [500]
    steps = []
    assert get(lambda *step: steps.append(step)) == CONTENT
    assert (server.requests, steps[-1]) == ([("/file", 499)], (1000, 1000))


def test_a_connection_that_keeps_breaking_gets_there(server, get):
    server.most_at_once = 300
    assert get() == CONTENT
    assert [start for _, start in server.requests] == [0, 299, 598, 897]


def test_a_server_that_hangs_is_given_up_and_resumed(server, get):
    server.stop_at, server.hangs = 500, True
    with pytest.raises(DownloadFailed, match="stopped answering"):
        get(timeout=0.3)
    server.stop_at, server.hangs = None, False
    assert get() == CONTENT
    assert server.requests[-1] == ("/file", 499)


def test_ctrl_c_after_the_last_byte_loses_nothing(server, get):
    def interrupt(done, total):
        if done == total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        get(interrupt)
    assert get() == CONTENT
    assert server.requests[-1] == ("/file", 999)


@pytest.mark.parametrize("changed", [CONTENT[::-1], CONTENT[:100]])
def test_two_versions_are_never_joined(server, get, changed):
    stop_halfway(server, get)
    server.files["file"] = changed
    assert get() == changed


def test_a_server_without_ranges_starts_again(server, get):
    server.takes_ranges = False
    stop_halfway(server, get)
    assert get() == CONTENT


@pytest.mark.parametrize(
    ("options", "cause"), [({"sha256": "0" * 64}, "not the right"), ({"largest": 999}, "larger")]
)
def test_a_wrong_file_is_not_kept(get, tmp_path, options, cause):
    with pytest.raises(DownloadFailed, match=cause):
        get(**options)
    assert kept(tmp_path) == {}
    assert get(sha256=hashlib.sha256(CONTENT).hexdigest()) == CONTENT
