import pandas as pd
import pytest

import recgraph
from article.gallery import rated, with_tastes
from recgraph.catalogue import MODELS
from recgraph.pipeline import recommending

FRAME = rated(with_tastes(300, 400))


@pytest.mark.parametrize("split", ["global-time", "user-time", "random"])
def test_lists_from_the_training_file_score_exactly_as_the_built_in_rows(tmp_path, monkeypatch, run, split):
    monkeypatch.chdir(tmp_path)
    FRAME.to_csv("log.csv", index=False)
    built = recgraph.measure("log.csv", split=split)
    tuned = {
        key.removeprefix("tuned."): value for key, value in built.numbers.items() if key.startswith("tuned.")
    }
    pinned = [f"--grid={name}={value}" for name, value in tuned.items()]
    models = [key for key in built.models if MODELS[key].family != "sar" or key == "sar_jaccard_decay"]

    assert run("split", "log.csv", "--split", split, "--out", ".").status == 0
    for key in models:
        words = "recommend", "train.csv", "--split", split, "--model", key, *pinned, "--out", f"{key}.csv"
        assert run(*words).status == 0
    table = recgraph.measure(
        "log.csv", split=split, recs={f"my_{key}": f"{key}.csv" for key in models}
    ).model_table()
    table = table.drop(columns=table.filter(like="sar_leader"))  # only SAR's own rows have that
    for key in models:
        pd.testing.assert_series_equal(
            table.loc[f"my_{key}"], table.loc[key], check_names=False, check_exact=True
        )


def test_the_model_and_its_values_are_those_that_a_build_advises():
    findings, lists = recgraph.measure(FRAME), recgraph.recommend(FRAME)
    model = findings.claims["advice.start_with"]
    values = {name: findings.numbers[f"tuned.{model}.{name}"] for name in MODELS[model].grid}
    assert MODELS[model].family != "plain"
    assert lists.attrs == {"model": model, "parameters": values, "is_advised": True}
    assert set(lists.user) == set(FRAME.user)
    assert lists.merge(FRAME).empty


def test_batches_of_users_change_no_list(monkeypatch):
    whole = recgraph.recommend(FRAME, model="rp3")
    monkeypatch.setattr(recommending, "ROWS_A_BATCH", 700)
    pd.testing.assert_frame_equal(recgraph.recommend(FRAME, model="rp3"), whole)


def test_a_crawler_changes_no_list_and_gets_one(tmp_path, run):
    log = pd.DataFrame(
        [(f"u{user}", f"i{(user + step) % 30}") for user in range(200) for step in (0, 1, 3)],
        columns=["user", "item"],
    )
    crawled = pd.concat(
        [log, pd.DataFrame({"user": "bot", "item": [f"i{item}" for item in range(20, 6000)]})]
    )
    clean, lists = (recgraph.recommend(frame, model="sar_jaccard") for frame in (log, crawled))
    assert lists[lists.user != "bot"].to_numpy().tolist() == clean.to_numpy().tolist()
    assert "bot" in set(lists.user)

    crawled.to_csv(tmp_path / "log.csv", index=False)
    assert "leave out 1 crawler" in run("split", tmp_path / "log.csv", "--out", tmp_path).err
    findings, plain = recgraph.measure(crawled), recgraph.measure(log)
    assert findings.numbers["graph.users"] == 201
    for key in (key for key in plain.numbers if key.startswith(("models.", "top20.", "neighbors.", "twin."))):
        assert findings.numbers[key] == plain.numbers[key], key


@pytest.mark.parametrize(
    ("model", "message"), [("als", "takes one of popularity"), ("trending", "since the log has no times")]
)
def test_a_model_that_cannot_be_had_gets_a_message(model, message):
    with pytest.raises(recgraph.InputError, match=message):
        recgraph.recommend(with_tastes(100, 50), model=model)
