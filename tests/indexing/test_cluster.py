import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest

from tagkin import Collection, TagkinError
from tagkin.indexing import cluster
from tests.helpers import QUICK

GUIDE = Path(__file__).parents[2] / "docs/guides/large-collections.md"

distributed = pytest.importorskip("distributed")


@pytest.fixture
def running_cluster(tmp_path):
    """A scheduler and two workers, started as the guide says but on loopback."""
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            distributed.LocalCluster(
                n_workers=0, host="127.0.0.1", dashboard_address=None, protocol="tcp"
            )
        )
        (documented,) = re.findall(r"^dask worker tcp://\S+([^#\n]*)", GUIDE.read_text(), re.M)
        command = [sys.executable, "-m", "dask", "worker", scheduler.scheduler_address]
        command += [*documented.split(), "--host", "127.0.0.1"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        for worker in workers:
            stack.enter_context(worker)
            stack.callback(worker.kill)
        scheduler.wait_for_workers(2, timeout=120)
        # By default one thread gets one core's share of memory, though it works with all cores.
        assert not any(
            each["memory_limit"] for each in scheduler.scheduler_info["workers"].values()
        )
        yield scheduler.scheduler_address, workers


def test_the_catalog_equals_a_local_runs_though_a_worker_is_killed(
    running_cluster, corel_sample, collection, tmp_path, monkeypatch
):
    address, workers = running_cluster
    monkeypatch.setattr(cluster, "PHOTOS_PER_TASK", 3)
    folder = tmp_path / "photos"
    folder.mkdir()
    for name in corel_sample.truth:
        shutil.copy(corel_sample.photos / name, folder)
    (folder / "broken.jpg").write_text("not a picture")

    def kill_one(stage, done, total):
        if stage == "Encoding photos" and done:
            workers[0].kill()

    descriptors = ["siglip2", QUICK]
    report = collection.index(folder, None, descriptors, cluster=address, progress=kill_one)
    assert workers[0].wait(10) < 0
    with Collection(tmp_path / "local") as local:
        assert local.index(folder, None, descriptors) == report
        assert report.encoded == len(corel_sample.truth)
        for name in descriptors:
            ours, theirs = collection.catalog.vectors(name), local.catalog.vectors(name)
            np.testing.assert_array_equal(ours.present, theirs.present)
            np.testing.assert_allclose(ours.matrix, theirs.matrix, atol=1e-3)


def test_the_device_is_looked_for_on_the_workers(collection, make_photo, monkeypatch):
    def refuse(device):
        raise TagkinError(f"no device {device}")

    monkeypatch.setattr("tagkin.models.torch_image.check_device", refuse)
    folder = make_photo("a.jpg").parent
    with pytest.raises(TagkinError, match=r"^no device cuda"):
        collection.index(folder, device="cuda")
    assert collection.status().photos == 0
    with (
        distributed.LocalCluster(
            n_workers=1, processes=False, host="127.0.0.1", dashboard_address=None, protocol="tcp"
        ) as local,
        pytest.raises(TagkinError, match="On a worker: no device cuda"),
    ):
        collection.index(folder, device="cuda", cluster=local.scheduler_address)


def test_an_address_that_is_none_gets_a_message(collection, make_photo):
    with pytest.raises(TagkinError, match="No Dask scheduler"):
        collection.index(make_photo("a.jpg").parent, None, QUICK, cluster="nonsense://x")
