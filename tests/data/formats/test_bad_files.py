"""Bad input gives one message with the cause, and nothing that a terminal would act on."""

import gzip
import random
import sys
import tempfile

import pandas as pd
import pytest

from data.formats.writers import WRITERS
from data.helpers import load_path, tarred, workbook, zipped
from recgraph.data import limits
from recgraph.data.inspection import report, summary
from recgraph.data.load import load
from recgraph.errors import InputError
from recgraph.settings import Settings

ROWS = [(f"u{row % 7}", f"i{row}", 4.0, 10**9 + row) for row in range(40)]
LOG = WRITERS["comma"](ROWS)
BAD_FILES = {
    "empty": (b"", "is empty"),
    "blank lines": ("\ufeff\n \n", "is empty"),
    "header alone": ("user,item,rating\n", "header but no rows"),
    "headers alone": ("user,item\nuser,item\n", "header but no rows"),
    "one column": ("user\n1\n2\n", "one column"),
    "PNG": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file"),
    "noise": (random.Random(0).randbytes(4_000), "binary file"),
    "SQLite": (b"SQLite format 3\0" + bytes(100), "SQLite database.*sqlite3 -header -csv"),
    "Feather": (b"ARROW1\0\0", "Feather file.*Parquet"),
    "Zstandard": (b"\x28\xb5\x2f\xfd\0", "Zstandard.*Unpack"),
    "column numbers alone": ("0,1,2\n", "header but no rows"),
    "zeros": (bytes(4_000), "binary file"),
    "error page": ("\n<!DOCTYPE html>\n<title>404, not found</title>", "HTML"),
    "pointer": ("version https://git-lfs.github.com/spec/v1\nsize 12\n", "Git LFS"),
    "cut-off zip": (zipped({"log.csv": LOG})[:-30], "cut-off"),
    "cut-off gzip": (gzip.compress(LOG.encode())[:-30], "cut-off"),
    "cut-off tar": (tarred({"log.csv": LOG}, "w")[:900], "cut-off"),
    "cut-off Parquet": (WRITERS["parquet"](ROWS)[:-30], "cut off"),
    "cut-off JSON": (WRITERS["json"](ROWS)[:-30], "not valid JSON"),
    "empty workbook": (workbook(Log=[]), "no rows"),
    "empty zip": (zipped({}), "no data file"),
    "two logs": (zipped({"a.csv": LOG, "b.csv": LOG}), "several files .*: a.csv, b.csv"),
    "endless line": ("user,item\n1," + "x" * 2 * limits.MAX_LINE_CHARACTERS, "line longer than the limit"),
    "two encodings": (("user,item\n" + "1,é\n" * 99_000).encode() + b"2,\xe9\n", "mixes text encodings"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_refused_by_name_and_cause(read, kind, tmp_path, monkeypatch):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    content, cause = BAD_FILES[kind]
    with pytest.raises(InputError, match=f"log.csv.*{cause}"):
        read(content)
    assert not any(scratch.iterdir())


@pytest.mark.parametrize("option", ["items", "test"])
def test_a_missing_path_is_refused(write, tmp_path, option):
    with pytest.raises(InputError, match=r"gone.csv does not exist.*ml-1m"):
        load_path(tmp_path / "gone.csv")
    with pytest.raises(InputError, match=f"gone.csv does not exist. --{option}"):
        load_path(write(LOG), **{option: str(tmp_path / "gone.csv")})


@pytest.mark.parametrize("data", [pd.DataFrame(), pd.DataFrame(columns=["user", "item"])])
def test_an_empty_frame_is_refused(data):
    with pytest.raises(InputError, match="DataFrame"):
        load(data, Settings())


@pytest.mark.parametrize("form", ["gzip", "bzip2", "zip", "tar.gz", "excel"])
def test_an_archive_that_unpacks_past_the_limit_is_refused(read, form, monkeypatch):
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED_BYTES", 10_000)
    monkeypatch.setattr(limits, "MAX_UNPACKING_RATIO", 3)
    with pytest.raises(InputError, match="unpacks to more than"):
        read(WRITERS[form](ROWS[:1] * 2_000))


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_ROWS", "MAX_COLUMNS"])
def test_other_limits(read, limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(InputError, match="limit"):
        read(LOG)


@pytest.mark.parametrize(
    "form", ["semicolon", "space", "utf-16", "zip", "tar", "parquet", "json lines", "excel"]
)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(read, form):
    content, rng = WRITERS[form](ROWS[:6]), random.Random(0)
    for _ in range(6):
        damaged = bytearray(content if isinstance(content, bytes) else content.encode())
        for _ in range(3):
            damaged[rng.randrange(len(damaged))] = rng.choice(b'\0\n\r"\x1b\x1e\x1f,; 0\xff')
        try:
            text = report(read(bytes(damaged)))
        except InputError as error:
            text = str(error)
        assert text.replace("\n", "").isprintable()


def test_no_escape_reaches_the_terminal(read):
    red = "\x1b[31m\x07\u202e"
    name = "a.csv" if sys.platform == "win32" else f"a{red[:-1]}.csv"  # Windows forbids these in a name
    loaded = read(f"user{red},item,rating,x{red}\nu{red},a{red},{red}\n", name=name, user="1")
    with pytest.raises(InputError) as refusal:
        read(f"a{red},b,c\n1,2,3\n")
    for text in (
        summary(loaded),
        report(loaded),
        loaded.log.label(0),
        loaded.dataset.name,
        str(refusal.value),
    ):
        assert text.replace("\n", "").isprintable()
