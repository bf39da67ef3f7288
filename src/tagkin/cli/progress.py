"""Progress on standard error: a bar on a terminal, and now and then a line anywhere else."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from tagkin.cli.output import note
from tagkin.progress import Progress

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_LINES = 10.0


class _Display:
    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._bar: Any = None
        self._stage = ""
        self._started = self._next = 0.0
        self._done_at_start = 0

    def update(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        if stage != self._stage:
            self.close()
            self._stage, self._started, self._done_at_start = stage, now, done
            self._next = now + (_QUIET_SECONDS if self._is_terminal else 2.0)
        if total and done >= total:
            self.close()
        elif now >= self._next:
            text = f"{done:,} of {total:,}" if total else f"{done:,}"
            rate = (done - self._done_at_start) / (now - self._started)
            if total and rate > 0:
                text += f", {timedelta(seconds=round((total - done) / rate))} left"
            if self._is_terminal:
                self._draw(done, total, text)
            else:
                note(f"{stage}: {text}")
            self._next = now + (0.2 if self._is_terminal else _SECONDS_BETWEEN_LINES)

    def _draw(self, done: int, total: int, text: str) -> None:
        if self._bar is None:
            from rich import console, progress

            self._bar = progress.Progress(
                self._stage,
                progress.BarColumn(),
                "{task.description}",
                console=console.Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._bar.add_task("", total=total or None)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=done, description=text)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.stop()
            self._bar = None


@contextmanager
def show_progress() -> Iterator[Progress]:
    """A stage that ends quickly shows nothing. A total of 0 means that it is unknown."""
    display = _Display()
    try:
        yield display.update
    finally:
        display.close()
