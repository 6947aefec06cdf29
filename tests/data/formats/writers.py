"""Rows of a user, an item, a rating and a time, as the content of a file in each format."""

import bz2
import csv
import gzip
import io
import json
import lzma
import tempfile
from pathlib import Path

import duckdb
import pandas as pd

from data.helpers import tarred, workbook, zipped

HEADER = ("user", "item", "rating", "time")


def delimited(rows, separator=",", header=HEADER, quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([header, *rows] if header else rows)
    return text.getvalue()


def parquet_of(query):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log.parquet")
        duckdb.sql(query).write_parquet(str(path))
        return path.read_bytes()


def parquet(rows):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log.parquet")
        duckdb.from_df(
            pd.DataFrame(rows, columns=HEADER).astype({"user": object, "item": object})
        ).write_parquet(str(path))
        return path.read_bytes()


def objects(rows):
    return [dict(zip(HEADER, row, strict=True)) for row in rows]


WRITERS = {
    "comma": delimited,
    "semicolon": lambda rows: delimited(rows, ";", quoting=csv.QUOTE_ALL),
    "tab": lambda rows: delimited(rows, "\t"),
    "pipe": lambda rows: delimited(rows, "|"),
    "space": lambda rows: delimited(rows, " "),
    "no header": lambda rows: delimited(rows, header=None),
    "colons": lambda rows: delimited(rows, "\x02", header=None, quoting=csv.QUOTE_ALL).replace("\x02", "::"),
    "recbole": lambda rows: delimited(
        rows, "\t", ("user_id:token", "item_id:token", "rating:float", "time:float")
    ),
    "konect": lambda rows: "% bip weighted\n% 9 3 3\n" + delimited(rows, "\t", header=None),
    "utf-16": lambda rows: delimited(rows).encode("utf-16"),
    "gzip": lambda rows: gzip.compress(delimited(rows).encode()),
    "bzip2": lambda rows: bz2.compress(delimited(rows).encode()),
    "xz": lambda rows: lzma.compress(delimited(rows).encode()),
    "zip": lambda rows: zipped({"a/README": "Hello", "a/x.csv": delimited(rows), "__MACOSX/a/._x.csv": "?"}),
    "tar": lambda rows: tarred({"x.csv": delimited(rows)}, "w"),
    "tar.gz": lambda rows: tarred({"./a/x.csv": delimited(rows)}),
    "parquet": parquet,
    "json lines": lambda rows: "\n".join(map(json.dumps, objects(rows))),
    "json": lambda rows: json.dumps({"count": len(rows), "data": objects(rows)}, indent=2),
    "excel": lambda rows: workbook(Notes=[["About"]], Log=[["Our ratings"], [], HEADER, *rows]),
}
