import logging
import threading

import pytest

from tagkin import Conflict, TagkinError
from tagkin.web import jobs as module
from tagkin.web.jobs import Jobs, Stopped, running


def test_a_job_shows_a_download_until_its_next_step():
    with running(Jobs().begin("index")) as job:
        for name, message in (("models.sources", "Downloading a model"), ("writing", "Another's")):
            log = logging.getLogger(f"tagkin.{name}")
            other = threading.Thread(target=log.warning, args=(message,))
            other.start()
            other.join()
        assert job.note == "Downloading a model"
        job.progress("Encoding photos", 1, 2)
        assert job.note == ""


def test_the_estimate_leaves_out_the_wait_for_the_first_step(monkeypatch):
    job = Jobs().begin("index")
    for now, done in ((0, 0), (500, 10), (510, 20)):
        monkeypatch.setattr(module.time, "monotonic", lambda now=now: now)
        job.progress("Encoding photos", done, 100)
    assert job.work.seconds_left == 80


def test_one_of_a_kind_runs_at_a_time_and_keeps_its_error():
    jobs = Jobs()
    with pytest.raises(TagkinError, match="disk"), running(jobs.begin("write")):
        with pytest.raises(Conflict):
            jobs.begin("write")
        raise TagkinError("The disk is full.")
    assert [(job.running, job.error) for job in jobs.all()] == [(False, "The disk is full.")]

    job = jobs.begin("write")
    jobs.stop(0)
    with pytest.raises(Stopped):
        job.progress("Writing", 1, 2)
