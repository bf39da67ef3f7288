import errno
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tagkin.errors import TagkinError
from tagkin.models.cache import prepared


@pytest.fixture
def builds(tmp_path, monkeypatch):
    monkeypatch.setenv("TAGKIN_CACHE", str(tmp_path / "cache"))
    return []


@pytest.fixture
def build(builds):
    def write(folder):
        builds.append(folder)
        time.sleep(0.02)
        (folder / "graph").write_text("whole")

    return write


def test_many_callers_build_once(build, builds):
    with ThreadPoolExecutor(4) as pool:
        texts = pool.map(lambda _: (prepared("model", build) / "graph").read_text(), range(4))
    assert list(texts) == ["whole"] * 4
    assert len(builds) == 1


@pytest.mark.parametrize("damage", [lambda file: file.unlink(), lambda file: file.write_text("")])
def test_a_damaged_folder_is_built_again(build, damage):
    damage(prepared("model", build) / "graph")
    assert (prepared("model", build) / "graph").read_text() == "whole"


def test_a_full_disk_is_explained_and_leaves_nothing(build, tmp_path):
    def fill(folder):
        (folder / "graph").write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(TagkinError, match=r"No space left.*TAGKIN_CACHE"):
        prepared("model", fill)
    assert not list(tmp_path.rglob("graph"))
    assert (prepared("model", build) / "graph").read_text() == "whole"
