"""A grid search like recgraph's tuning, in RecTools: `grid_search.py SPLIT_FOLDER` prints its seconds.

It starts from the whole log in memory, with its imports done. It scores thirteen models on the last quarter
of the rows, then fits the best on all of them.
"""

import sys
import time
from datetime import timedelta
from pathlib import Path

import pandas as pd
from implicit.nearest_neighbours import BM25Recommender, CosineRecommender, TFIDFRecommender
from rectools.dataset import Dataset
from rectools.metrics import NDCG
from rectools.model_selection import TimeRangeSplitter, cross_validate
from rectools.models import EASEModel, ImplicitItemKNNWrapperModel, PopularModel, PureSVDModel

K = 10


def search(log: pd.DataFrame) -> None:
    neighbors = (CosineRecommender, TFIDFRecommender, BM25Recommender)
    models = {
        "popular": PopularModel(),
        **{f"popular {days}": PopularModel(period=timedelta(days=days)) for days in (7, 30, 90)},
        **{kind.__name__: ImplicitItemKNNWrapperModel(kind(K=100)) for kind in neighbors},
        **{f"svd {rank}": PureSVDModel(factors=rank) for rank in (4, 16, 64)},
        **{f"ease {penalty}": EASEModel(regularization=penalty) for penalty in (125, 1000, 8000)},
    }
    dataset = Dataset.construct(log)
    days = (log["datetime"].max() - log["datetime"].quantile(0.75)).days
    found = cross_validate(
        dataset, TimeRangeSplitter(f"{days}D"), {"ndcg": NDCG(K)}, models, k=K, filter_viewed=True
    )
    models[max(found["metrics"], key=lambda scores: scores["ndcg"])["model"]].fit(dataset)


def main(folder: Path) -> None:
    rows = pd.concat(pd.read_csv(folder / name) for name in ("train.csv", "test.csv"))
    times = pd.to_datetime(rows["time"], unit="s")
    log = pd.DataFrame({"user_id": rows["user"], "item_id": rows["item"], "weight": 1.0, "datetime": times})
    start = time.perf_counter()
    search(log)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
