"""Runs SAR variants with one library: `contenders.py LIBRARY SPLIT_FOLDER REPEATS VARIANT...`.

Each library starts from the split in memory, in its own form, with its imports done. It leaves its lists and
its best times in the folder. The peers' environment has no recgraph, so each import stays in its function.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

K = 10
HALF_LIFE = 30


class Contender(NamedTuple):
    rank: Callable[[str, bool], Any]  # fits a similarity, with or without decay, and ranks
    score: Callable[[Any], object]  # precision, recall, nDCG and MAP
    picks: Callable[[Any], tuple[Any, ...]]  # the listed users and items, by id, and their scores


def recgraph(folder: Path) -> Contender:
    from dataclasses import replace

    from recgraph.data.load import load
    from recgraph.data.sources.locating import locate
    from recgraph.evaluation.metrics import Lists, Truth, accuracy
    from recgraph.evaluation.splits import Split, split_of
    from recgraph.models import sar
    from recgraph.ranking.engine import Output, ranked
    from recgraph.ranking.top import NO_ITEM, Top
    from recgraph.ranking.training import Audience
    from recgraph.ranking.walk_scorers import walk_scorer
    from recgraph.ranking.workers import open_workers
    from recgraph.settings import Settings

    settings = Settings(data=str(folder / "train.csv"), test=str(folder / "test.csv"), k=K)
    log = load(locate(settings), settings).log

    def rank(similarity: str, decays: bool) -> tuple[Split, Top]:
        with open_workers() as workers:
            split = split_of(replace(log), "random", seed=0)  # a copy, with no matrix built yet
            audience = Audience(split.training, split.eligible_users)
            walk = sar.fit(split.training, similarity, half_life=HALF_LIFE if decays else None)
            scorer = walk_scorer(split.training, audience, {walk: [Output("it")]})
            return split, ranked(scorer, audience, K, workers, lambda share: None)["it"]

    def score(result: tuple[Split, Top]) -> list[float]:
        split, top = result
        training, users = split.training, split.eligible_users
        truth = Truth(training.user_items[users], split.held_out[users], training.item_degrees, K)
        return [float(each.mean()) for each in accuracy(Lists(top.items, truth)).values()]

    def picks(result: tuple[Split, Top]) -> tuple[Any, ...]:
        split, top = result
        filled = np.nonzero(top.items != NO_ITEM)
        users = split.eligible_users[filled[0]]
        return log.user_ids[users], log.item_ids[top.items[filled]], top.scores[filled]

    return Contender(rank, score, picks)


def recommenders(folder: Path) -> Contender:
    from recommenders.evaluation import python_evaluation as metrics
    from recommenders.models.sar import SAR

    names = {"counts": "cooccurrence", "inclusion": "inclusion index", "mi": "mutual information"}
    names["lmi"] = "lexicographers mutual information"
    train, test = (
        pd.read_csv(
            folder / name, header=0, names=["userID", "itemID", "rating", "timestamp"], dtype={"rating": "f4"}
        )
        for name in ("train.csv", "test.csv")
    )

    def rank(similarity: str, decays: bool) -> pd.DataFrame:
        model = SAR(
            similarity_type=names.get(similarity, similarity),
            timedecay_formula=decays,
            time_decay_coefficient=HALF_LIFE,
        )
        model.fit(train)
        lists: pd.DataFrame = model.recommend_k_items(test, top_k=K, remove_seen=True)
        return lists

    def score(lists: pd.DataFrame) -> list[float]:
        measures = metrics.precision_at_k, metrics.recall_at_k, metrics.ndcg_at_k, metrics.map
        return [measure(test, lists, k=K) for measure in measures]

    return Contender(rank, score, lambda lists: (lists["userID"], lists["itemID"], lists["prediction"]))


def similaripy(folder: Path) -> Contender:
    import similaripy as sim
    from scipy.sparse import csr_matrix, diags, find

    train = pd.read_csv(folder / "train.csv")
    affinity = csr_matrix((train["weight"].astype("f4"), (train["user"], train["item"])))
    options = {"k": affinity.shape[1], "verbose": False, "format_output": "csr"}  # SAR cuts no neighbours

    def rank(similarity: str, decays: bool) -> Any:
        item_users = affinity.T.sign().tocsr()
        if similarity == "lift":
            item_users = diags(1 / np.maximum(item_users.getnnz(axis=1), 1), dtype="f4") @ item_users
        similarities = getattr(sim, similarity, sim.dot_product)(item_users, **options)
        return sim.dot_product(affinity, similarities, k=K, filter_cols=affinity, verbose=False)

    return Contender(rank, lambda lists: None, find)


def main(library: str, split: str, repeats: str, *variants: str) -> None:
    folder = Path(split)
    contender = {each.__name__: each for each in (recgraph, recommenders, similaripy)}[library](folder)
    times = {}
    for variant in variants:
        runs = []
        for _ in range(int(repeats)):
            start = time.perf_counter()
            lists = contender.rank(variant.removesuffix("_decay"), variant.endswith("_decay"))
            middle = time.perf_counter()
            contender.score(lists)
            runs.append({"ranked": middle - start, "scored": time.perf_counter() - start})
        times[variant] = min(runs, key=lambda run: run["scored"])
        picks = zip(("user", "item", "score"), contender.picks(lists), strict=True)
        pd.DataFrame(dict(picks)).to_csv(folder / f"{library}-{variant}.csv", index=False)
    (folder / f"{library}.json").write_text(json.dumps(times))


if __name__ == "__main__":
    main(*sys.argv[1:])
