"""From a source to `Interactions`, with an account of how it was read."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from recgraph.data.interactions import Interactions
from recgraph.data.sources import Source
from recgraph.findings import Dataset, Reading
from recgraph.settings import Settings


@dataclass(frozen=True)
class Loaded:
    log: Interactions
    dataset: Dataset
    reading: Reading


def _table(path: Path) -> pd.DataFrame:
    if path.suffix == ".dat":
        return pd.DataFrame([line.split("::") for line in path.read_text("latin-1").splitlines()])
    if path.name in ("u.data", "u.item"):
        return pd.read_csv(path, sep=r"\t|\|", header=None, dtype=str, encoding="latin-1", engine="python")
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def load(source: Source | pd.DataFrame, settings: Settings) -> Loaded:
    if isinstance(source, Source):
        name, origin, titled = source.name, source.origin, source.items or source.twin
        tables = [_table(path) for path in (source.log, source.test) if path]
    else:
        name, origin, titled, tables = "data", "own", None, [source.astype(str)]
    rows = pd.concat(tables)
    users, user_ids = pd.factorize(rows.iloc[:, 0], sort=True)
    items, item_ids = pd.factorize(rows.iloc[:, 1], sort=True)
    values = [rows.iloc[:, column].to_numpy(float) for column in range(2, min(4, rows.shape[1]))]
    order = np.lexsort((*values, items, users))
    weights, times = [*(column[order] for column in values), None, None][:2]
    titles, genres = {}, {}
    for row in _table(titled).itertuples(index=False) if titled else ():
        if row[0] in item_ids:
            titles[item_ids.get_loc(row[0])] = row[1]
            genres[item_ids.get_loc(row[0])] = tuple(row[2].split("|")) if len(row) == 3 else ()
    log = Interactions(
        user_ids.to_numpy(object),
        item_ids.to_numpy(object),
        users[order].astype(np.int32),
        items[order].astype(np.int32),
        weights,
        times,
        order >= len(tables[0]) if len(tables) > 1 else None,
        {number: title for number, title in titles.items() if title},
        genres,
    )
    fingerprint = hashlib.sha256(log.users.tobytes() + log.items.tobytes()).hexdigest()[:16]
    columns = dict(zip(("user", "item", "weight", "time"), map(str, rows.columns), strict=False))
    return Loaded(log, Dataset(name, fingerprint), Reading(columns, "ratings" if values else "none", origin))
