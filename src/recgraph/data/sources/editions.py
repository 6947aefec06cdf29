"""The MovieLens editions: where each is kept, and how it is downloaded once."""

import os
from pathlib import Path

from recgraph.errors import InputError
from recgraph.progress import Advance, Progress
from recgraph.settings.folders import kept_folder

GROUPLENS = "https://files.grouplens.org/datasets/movielens"
SHA256 = {
    "ml-100k": "50d2a982c66986937beb9ffb3aa76efe955bf3d5c6b761f4e3a7cd717c6a3229",
    "ml-1m": "a6898adb50b9ca05aa231689da44c217cb524e7ebd39d264c56e2832f2c54e20",
    "ml-10m": "813c411ccb6122564edfe752e7f80c4dcc5aa25fa94c93622f6877a7ba252862",
    "ml-20m": "96f243c338a8665f6bcc89c53edf6ee39162a846940de6b7c8c48aeada765ff3",
    "ml-25m": "8b21cfb7eb1706b4ec0aac894368d90acf26ebdfb6aced3ebd4ad5bd1eb9c6aa",
    "ml-32m": "e4a68655d7386b8f95f2f2424b2ff975dfdd15ffd59e0d864a14dca43e99d6ee",
    "ml-latest-small": "696d65a3dfceac7c45750ad32df2c259311949efec81f0f144fdfb91ebc9e436",
}
EDITIONS = tuple(SHA256)
# The folder that each archive unpacks to. One of them is not named after its edition.
EDITION_OF_FOLDER = {**{name: name for name in EDITIONS}, "ml-10M100K": "ml-10m"}
TIMEOUT_SECONDS = 20


class Unavailable(InputError):  # noqa: N818
    """A MovieLens edition is not on this machine and could not be downloaded."""


def find_edition(name: str, progress: Progress) -> Path:
    """Return the edition's folder or zip, after downloading it if neither is there."""
    folder = kept_folder("RECGRAPH_DATA", "data")
    unpacked = [folder / known for known, edition in EDITION_OF_FOLDER.items() if edition == name]
    archive = folder / f"{name}.zip"
    for path in (*unpacked, archive):
        if path.exists():
            return path
    mirror = os.environ.get("RECGRAPH_MIRROR") or GROUPLENS
    url = f"{mirror.rstrip('/')}/{archive.name}"
    if os.environ.get("RECGRAPH_OFFLINE", "") not in ("", "0"):
        raise _unavailable(archive, url, "RECGRAPH_OFFLINE forbids downloads")
    progress.note(f"Downloading {url}")
    with progress.stage("downloading") as advance:
        _download(url, archive, advance)
    return archive


def _download(url: str, archive: Path, advance: Advance) -> None:
    """Save the archive, or nothing: pooch moves it into place only once its checksum is right."""
    import pooch
    import requests

    def fetch(url: str, target: str, _: object) -> None:
        with (
            requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as answer,
            Path(target).open("wb") as file,
        ):
            if not answer.ok:
                raise _unavailable(archive, url, f"the server answered {answer.status_code}")
            size = int(answer.headers.get("content-length", 0))
            for block in answer.iter_content(1 << 16):
                file.write(block)
                advance(len(block) / size if size else 0)

    reasons = {
        requests.exceptions.ChunkedEncodingError: "the download was cut off",
        requests.exceptions.SSLError: "the server's certificate is not valid",
        requests.RequestException: "the server could not be reached",
        ValueError: "what the server sent has the wrong checksum",
        OSError: "it could not be saved there",
    }
    logger = pooch.get_logger()
    was_disabled, logger.disabled = logger.disabled, True  # it would print
    try:
        pooch.retrieve(url, SHA256[archive.stem], archive.name, archive.parent, downloader=fetch)
    except (OSError, ValueError) as error:
        reason = next(reason for kind, reason in reasons.items() if isinstance(error, kind))
        raise _unavailable(archive, url, reason) from error
    finally:
        logger.disabled = was_disabled


def _unavailable(archive: Path, url: str, reason: str) -> Unavailable:
    return Unavailable(
        f"{archive.stem} is not in {archive.parent}, and {reason}. "
        f"Save {url} in that folder, or set RECGRAPH_MIRROR to another address that has it."
    )
