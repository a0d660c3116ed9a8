"""Says what a long proof is doing: in place on a terminal, or else in a line now and then."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

TERMINAL_SECONDS, LOG_SECONDS = 1, 30
WIDEST = 70

latest = ["proving"]


def note(words: str, fraction: float | None) -> None:
    latest[0] = words if fraction is None else f"{words}, {fraction:.0%}"


@contextmanager
def shown_on(descriptor: int) -> Iterator[None]:
    is_terminal, started, ended = os.isatty(descriptor), time.monotonic(), threading.Event()

    def show() -> None:
        with suppress(OSError):
            while not ended.wait(TERMINAL_SECONDS if is_terminal else LOG_SECONDS):
                minutes, seconds = divmod(int(time.monotonic() - started), 60)
                line = f"{latest[0][:WIDEST]} ({minutes}:{seconds:02})"
                os.write(descriptor, (f"\r{line}\033[K" if is_terminal else f"{line}\n").encode())
            os.write(descriptor, b"\r\033[K" * is_terminal)

    ticker = threading.Thread(target=show)
    ticker.start()
    try:
        yield
    finally:
        ended.set()
        ticker.join()
