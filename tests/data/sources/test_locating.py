"""Finding files, and downloading from a mirror on the loopback address."""

import hashlib
import sys
import threading
from contextlib import nullcontext
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pooch
import pytest

from data.formats.writers import WRITERS
from data.helpers import events, labels, load_path, zipped
from recgraph.data import limits
from recgraph.data.sources import editions
from recgraph.data.sources.editions import Unavailable
from recgraph.data.sources.locating import existing_file, locate
from recgraph.errors import InputError
from recgraph.settings import Settings

FILES = {
    "ml-1m/ratings.dat": "1::7::5::978300760\n",
    "ml-1m/movies.dat": "7::Seven::Crime\n",
    "ml-1m/users.dat": "1::F",
}
ARCHIVE = zipped(FILES)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    state = SimpleNamespace(status=200, body=ARCHIVE, length=None, requests=[], folder=tmp_path / "data")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.requests.append(self.path)
            self.send_response(state.status)
            self.send_header("Content-Length", str(state.length or len(state.body)))
            self.end_headers()
            self.wfile.write(state.body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("RECGRAPH_MIRROR", f"http://127.0.0.1:{server.server_port}/base/")
        monkeypatch.setenv("RECGRAPH_DATA", str(state.folder))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("RECGRAPH_OFFLINE")
        monkeypatch.setitem(editions.SHA256, "ml-1m", hashlib.sha256(ARCHIVE).hexdigest())
        yield state
        server.shutdown()


def test_an_edition_is_downloaded_once(mirror, capsys):
    for _ in range(2):
        loaded = load_path("ml-1m")
        assert (loaded.dataset.name, loaded.reading.origin, labels(loaded)) == (
            "ml-1m",
            "movielens",
            {"7": "Seven"},
        )
    assert mirror.requests == ["/base/ml-1m.zip"]
    assert capsys.readouterr() == ("", "")
    assert not pooch.get_logger().disabled


def test_a_download_is_announced_and_advances_to_its_end(mirror):
    notes, shares = [], []
    progress = SimpleNamespace(note=notes.append, stage=lambda _: nullcontext(shares.append))
    locate(Settings(data="ml-1m"), progress)
    assert [note.split()[0] for note in notes] == ["Downloading"]
    assert sum(shares) == 1


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ({"body": zipped({"ml-1m/ratings.dat": "1::1::1::1\n"})}, "wrong checksum"),
        ({"body": b"<html>Please log in</html>"}, "wrong checksum"),
        ({"body": ARCHIVE[:50], "length": len(ARCHIVE)}, "cut off"),
        ({"status": 404}, "answered 404"),
    ],
)
def test_a_failed_download_says_why_and_keeps_nothing(mirror, answer, reason):
    vars(mirror).update(answer)
    with pytest.raises(Unavailable, match=f"{reason}.*RECGRAPH_MIRROR"):
        locate(Settings(data="ml-1m"))
    assert not any(mirror.folder.iterdir())


def test_offline_makes_no_request(mirror, monkeypatch):
    monkeypatch.setenv("RECGRAPH_OFFLINE", "1")
    with pytest.raises(Unavailable, match="RECGRAPH_OFFLINE"):
        locate(Settings())
    assert mirror.requests == []


def test_an_unpacked_edition_needs_no_download(mirror, write):
    paths = [write(content, f"data/{name}") for name, content in FILES.items()]
    for data in ("ml-1m", str(mirror.folder / "ml-1m"), paths[0]):
        source = locate(Settings(data=data))
        assert (source.name, source.origin, list(map(str, source.files))) == ("ml-1m", "movielens", paths[:2])
    assert mirror.requests == []


NAMES_LIKE_PATTERNS = ["ratings[1].csv", "it's.csv", "user=9/r.csv"]
if sys.platform != "win32":  # Windows forbids ? * and : in a file's name
    NAMES_LIKE_PATTERNS += ["ratings?.csv", "rat*.csv", "a::b.csv", "a\\b[1].csv"]


@pytest.mark.parametrize("name", NAMES_LIKE_PATTERNS)
@pytest.mark.parametrize("form", ["comma", "parquet"])
def test_the_named_file_is_the_one_read(write, name, form):
    write(WRITERS[form]([("0", "other", 4, 10**9)]), "ratings1.csv")
    named = [("1", "named", 4, 10**9)]
    assert events(load_path(write(WRITERS[form](named), name))) == named


@pytest.mark.parametrize(
    ("file", "name"), [("a/Plays.2024.CSV.gz", "Plays.2024"), ("out.ciao", "ciao"), ("...csv", "log")]
)
def test_the_name_is_never_a_path(write, file, name):
    source = locate(Settings(data=write("x", file)))
    assert (source.name, source.origin) == (name, "own")


def test_files_are_all_that_bear_on_the_result(write):
    log, twin, items, test = (write("x", name) for name in ("a.inter", "a.item", "b.csv", "c.csv"))
    assert list(map(str, locate(Settings(data=log, test=test)).files)) == [log, twin, test]
    assert list(map(str, locate(Settings(data=log, items=items)).files)) == [log, items]


def test_a_folder_of_several_logs_is_not_guessed(write, tmp_path):
    for name in ("train.csv", "test.csv"):
        write("x", name)
    with pytest.raises(InputError, match=r"test\.csv, train\.csv"):
        locate(Settings(data=str(tmp_path)))


def test_a_file_past_the_limit_is_refused_as_soon_as_it_is_found(write, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 10)
    small, large = write("1,a", "ratings.csv"), write("1,a\n" * 3, "folder/ratings.csv")
    write("1,a\n" * 3, "movies.csv")
    for name in ("day1.csv", "day2.csv"):
        write("1,a\n" * 2, f"parts/{name}")
    folders = [{"data": str(tmp_path / name)} for name in ("folder", "parts")]
    for files in ({"data": large}, {"test": large}, {"items": large}, *folders):
        with pytest.raises(InputError, match="larger than the limit"):
            locate(Settings(**{"data": small} | files))
    with pytest.raises(InputError, match="larger than the limit"):
        existing_file(large, "--recs")
    assert locate(Settings(data=small)).twin is None
