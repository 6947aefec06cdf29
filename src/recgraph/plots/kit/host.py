"""Sharing matplotlib, whose settings and logs are global, with other builds and with the host program."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from threading import RLock

LOGGERS = "matplotlib", "fontTools"  # the second embeds the fonts of a PDF
_LOCK = RLock()


@contextmanager
def borrowing_matplotlib() -> Iterator[list[logging.LogRecord]]:
    """Keep other builds waiting, and collect the warnings that matplotlib logs, so that none is shown."""
    collector = BufferingHandler(capacity=10_000)
    collector.setLevel(logging.WARNING)
    with _LOCK:
        before = {logger: (logger.handlers, logger.propagate) for logger in map(logging.getLogger, LOGGERS)}
        try:
            for logger in before:
                logger.handlers, logger.propagate = [collector], False
            yield collector.buffer
        finally:
            for logger, (handlers, propagates) in before.items():
                logger.handlers, logger.propagate = handlers, propagates
