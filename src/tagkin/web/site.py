"""What the routes share while the server runs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from tagkin import Collection, Conflict, TagkinError, Thumbnails
from tagkin.progress import watching_downloads
from tagkin.web.indexer import Indexer
from tagkin.web.jobs import Job, Jobs, running
from tagkin.web.uploaded_examples import UploadedExamples

_SECONDS_TO_STOP = 1.0


@dataclass
class Site:
    collection: Collection
    thumbnails: Thumbnails
    jobs: Jobs = field(default_factory=Jobs)
    examples: UploadedExamples = field(default_factory=UploadedExamples)

    def __post_init__(self) -> None:
        self.indexer = Indexer(self.collection, self.jobs, self.warm)

    def warm(self) -> None:
        """Load in the background what the first search, suggestion and review would wait for."""
        with suppress(Conflict):
            job = self.jobs.begin("load")
            threading.Thread(target=self._warm, args=(job,), daemon=True).start()

    def _warm(self, job: Job) -> None:
        # Whatever fails here fails again, with its message, when a person asks for it.
        with suppress(TagkinError, OSError), running(job), watching_downloads(job.downloaded):
            if any(self.collection.status(check=False).vectors.values()):
                self.collection.warm_search()
                first = self.collection.search(top=1).ids.tolist()
                list(self.collection.suggest(first, progress=job.progress))
                self.collection.review_queue()


@contextmanager
def open_site(collection: Collection) -> Iterator[Site]:
    with collection.thumbnails() as thumbnails:
        site = Site(collection, thumbnails)
        try:
            yield site
        finally:
            site.jobs.stop(_SECONDS_TO_STOP)


async def _site(request: Request) -> Site:
    return request.app.state.site


async def _collection(request: Request) -> Collection:
    return request.app.state.site.collection


TheSite = Annotated[Site, Depends(_site)]
TheCollection = Annotated[Collection, Depends(_collection)]
