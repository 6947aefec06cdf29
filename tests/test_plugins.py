"""A user's own measurements, figures and models."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import recgraph
from article.gallery import drifting, prose_of, with_tastes
from recgraph.cli.watching import state_of_inputs

EXAMPLES = Path(__file__).parents[1] / "examples"
MEASUREMENT = "import recgraph\n\n@recgraph.measurement\ndef mine(log):\n    return {RESULT}\n"
MODEL = (
    "import numpy as np, recgraph\n\n@recgraph.model({GRID})\ndef mine(log, **values):\n    return {RESULT}\n"
)


def measurement(result):
    return MEASUREMENT.replace("{RESULT}", result)


def model(result, grid=""):
    return MODEL.replace("{RESULT}", result).replace("{GRID}", grid)


def numbers_in(folder):
    return json.loads(Path(folder, "report/numbers.json").read_text())["numbers"]


def test_the_cores_example_adds_numbers_a_figure_and_a_section(workspace, run):
    complete = "".join(f"u{user},i{item}\n" for user in range(4) for item in range(3))
    Path("log.csv").write_text(f"user,item\n{complete}v,i0\nv,j\n")
    words = "--plugin", EXAMPLES / "cores.py", "--templates", EXAMPLES / "templates", "--figures", "pdf"
    assert run("build", "log.csv", *words).status == 0
    own = {key: number for key, number in numbers_in("out/log").items() if key.startswith("own.")}
    assert own == {"own.cores.deepest": 3, "own.cores.users": 4, "own.cores.items": 3}
    assert {path.suffix for path in Path("out/log/figures").glob("core_sizes.*")} == {".svg", ".png", ".pdf"}

    markdown, page = (Path("out/log/report", name).read_text() for name in ("article.md", "index.html"))
    assert "holds 4 users and 3 items" in markdown
    assert "--plugin cores.py" in markdown
    figure = page.partition('id="figure-core_sizes"')[2].partition("</figure>")[0]
    assert ">share that is in the k-core<" in figure
    assert "stroke: var(--" in figure  # which dark mode changes


def test_the_als_example_is_tuned_and_tested_as_the_others_are():
    pytest.importorskip("implicit")
    findings = recgraph.measure(drifting(), plugins=EXAMPLES / "als.py")
    numbers = findings.numbers
    assert numbers["tuned.als.factors"] in (16, 64)
    assert numbers["models.als.gain_on_popularity"] > numbers["models.als.gain_on_popularity_margin"]
    assert numbers["at_random.als.ndcg"] > 2 * numbers["models.random.ndcg"]
    assert "| als" in prose_of(findings).replace("**", "").lower()
    assert ">als<" in findings.figures["segments"].svg


@recgraph.model(beta=[0, 0.3, 0.6])
def walk(log, beta):
    """RP3β, written out."""
    edges = log.matrix.toarray()
    degrees = edges.sum(axis=0)
    steps = (edges / degrees).T @ (edges / edges.sum(axis=1, keepdims=True)) / degrees**beta
    return lambda users: edges[users] @ steps


def test_a_plugin_that_is_a_built_in_model_gets_its_values_scores_and_lists():
    findings = recgraph.measure(drifting(), plugins=[walk])
    for key in (
        "tuned.{}.beta",
        "tuned.{}.trend",
        "models.{}.ndcg",
        "models.{}.coverage",
        "at_random.{}.ndcg",
    ):
        assert findings.numbers[key.format("walk")] == pytest.approx(
            findings.numbers[key.format("rp3")], 1e-3
        )
    assert "plugins=(walk,)" in findings.command or "plugins=[walk]" in findings.command

    own, built_in = (
        recgraph.recommend(drifting(), key, plugins=walk, exclude="i0") for key in ("walk", "rp3")
    )
    pd.testing.assert_frame_equal(own, built_in, rtol=1e-4)
    pinned = recgraph.recommend(drifting(), "walk", plugins=walk, grid={"walk.beta": 5, "walk.trend": 0})
    assert pinned.attrs["parameters"] == {"beta": 5, "trend": 0}


def test_a_model_is_given_only_the_users_items_and_events_of_its_training_edges():
    logs, frame = [], drifting()

    @recgraph.model
    def spy(log):
        logs.append(log)
        return lambda users: np.ones((len(users), len(log.item_ids)))

    late = pd.DataFrame({"user": ["u1", "late"], "item": "launch", "time": frame.time.max()})
    frame = pd.concat([frame, late])
    numbers = recgraph.measure(frame, plugins=spy).numbers
    (log,) = [
        each
        for each in logs
        if "time" in each.events and each.matrix.nnz == numbers["evaluation.training_edges"]
    ]
    training = frame[frame.time < numbers["dates.cut"]]
    assert (set(log.user_ids), set(log.item_ids)) == (set(training.user), set(training["item"]))
    assert len(log.events) == len(training)


@pytest.mark.parametrize(
    ("scores", "items", "listed"),
    [
        ([9, 0, 2, 2, 0], "cdeb", [2, 2, None, None]),
        ([0, -3, -1, -np.inf, -2], "cebd", [-1, -2, -3, None]),
        ([9, 1e-200, 3e-200, -1, 0], "cbed", [3e-200, 1e-200, None, None]),
    ],
    ids=["zeros are filled", "all negative", "tiny"],
)
def test_lists_from_scores_worked_by_hand(scores, items, listed):
    @recgraph.model
    def fixed(log):
        return lambda users: [scores] * len(users)

    log = pd.DataFrame(
        [tuple(pair) for pair in ("ua", "vb", "vc", "vd", "ve", "we")], columns=["user", "item"]
    )
    lists = recgraph.recommend(log, "fixed", plugins=fixed).query("user == 'u'")
    assert "".join(lists["item"]) == items
    assert [None if np.isnan(score) else score for score in lists.score] == listed


def test_a_plugins_model_lists_only_for_users():
    log = with_tastes(100, 50)
    with pytest.raises(recgraph.InputError, match="only for the users of the log"):
        recgraph.recommend(log, "walk", "items", plugins=walk)
    assert recgraph.fit(log, plugins=walk, grid={"walk.beta": 0}).name != "walk"


def test_a_changed_number_shows_in_diff_table_and_check_under_the_cache(workspace, run):
    Path("recgraph.toml").write_text('plugins = ["mine.py"]')
    for answer in (19, 99):
        Path("mine.py").write_text(
            measurement(f'{{"answer": {answer}, "more": {{"share": 0.5, "none": None}}}}')
        )
        assert run("build", "log.csv", "--out", answer).status == 0
    result = run("diff", "19", "99")
    assert (result.status, "own.mine.answer  19  ->  99" in result.out) == (1, True)
    assert "| 99 " in run("table", "19", "99", "--only", "own.mine.answer").out
    assert (numbers_in("19")["own.mine.more.share"], numbers_in("19")["own.mine.more.none"]) == (0.5, None)
    assert [run("build", "log.csv", "--check", "--out", answer).status for answer in (19, 99)] == [1, 0]


def test_watching_notices_an_edit(workspace):
    Path("mine.py").write_text("")
    given = {"data": "log.csv", "plugins": ("mine.py",)}
    before = state_of_inputs(Path(), given)
    Path("mine.py").write_text("# edited")
    assert state_of_inputs(Path(), given) != before


def test_only_the_commands_that_measure_load_it(workspace, run):
    assert run("build", "log.csv").status == 0
    Path("mine.py").write_text("open('loaded', 'w').close()")
    Path("recgraph.toml").write_text('plugins = "mine.py"')
    for words in (
        ("inspect", "log.csv"),
        ("split", "log.csv", "--out", "split"),
        ("table", "out/log"),
        ("diff", "out/log"),
    ):
        assert run(*words).status == 0
    assert not Path("loaded").exists()
    assert run("build", "log.csv").status == 0
    assert Path("loaded").exists()


def test_a_measurement_that_changes_its_log_changes_no_other_number():
    @recgraph.measurement
    def vandal(log):
        log.matrix.data[:] = log.matrix.indices[:] = 0
        log.item_ids[:] = "gone"
        log.events.iloc[:, 2] = 0
        return {}

    assert recgraph.measure(drifting(), plugins=vandal).numbers == recgraph.measure(drifting()).numbers


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import recgraph\nx = (", "line 2: the plugin raised SyntaxError"),
        ("\n\nimport no_such_package", "line 3: the plugin raised ModuleNotFoundError"),
        ("raise SystemExit(0)", "line 1: the plugin raised SystemExit"),
        (measurement("1 / 0"), "line 5: the measurement mine raised ZeroDivisionError"),
        (measurement("[1, 2]"), "line 3: the measurement mine must return a dict"),
        (measurement('{"a": float("nan")}'), "line 3: the measurement mine returned nan for 'a'"),
        (measurement('{"a": "high"}'), "line 3: the measurement mine returned 'high'"),
        (measurement('{"a": log.matrix.data}'), "line 3: the measurement mine returned array"),
        (measurement('{"a b": 1}'), "line 3: the measurement mine returned the key 'a b'"),
        (measurement('{"a": 1, "a.b": 2}'), "line 3: the measurement mine returned the keys 'a' and 'a.b'"),
        (measurement("{}") * 2, "line 8: the measurement mine has the name of the one at mine.py, line 3"),
        (
            "import recgraph\n@recgraph.figure\ndef lorenz(log, axes): pass",
            "line 2: the figure lorenz has a name",
        ),
        (
            "import recgraph\n@recgraph.figure\ndef f(log, axes):\n axes.plot([1], [1, 2])",
            "line 4: the figure f raised",
        ),
        ("import recgraph\n@recgraph.figure\ndef f(log): pass", "line 2: the figure f raised TypeError"),
        (model("None").replace("mine", "ease"), "line 3: the model ease has a name"),
        (model("None", grid='loss=["warp"]'), "line 3: the model mine needs one or more numbers for `loss`"),
        (model("log.matrix"), "line 3: the model mine must return a function"),
        (model("lambda users: np.ones(3)"), "line 3: the model mine gave scores of shape (3,)"),
        (
            model("lambda users: log.matrix[users].toarray() * np.nan"),
            "line 3: the model mine gave a score of NaN",
        ),
        (
            model("lambda users: log.matrix[users].toarray().astype(str)"),
            "line 3: the model mine gave scores that",
        ),
        (model("lambda users: users[10**6]"), "line 5: the model mine raised IndexError"),
    ],
)
def test_a_fault_stops_the_build_with_its_file_and_line_and_writes_nothing(workspace, run, source, message):
    Path("mine.py").write_text(source)
    result = run("build", "log.csv", "--plugin", "mine.py")
    assert (result.status, f"recgraph: mine.py, {message}" in result.err) == (2, True), result.err
    assert not Path("out").exists()


def test_a_missing_file_or_an_unmarked_function_gets_a_message(workspace, run):
    assert "Cannot read absent.py" in run("build", "log.csv", "--plugin", "absent.py").err
    with pytest.raises(recgraph.InputError, match=r"needs @recgraph\.measurement"):
        recgraph.measure("log.csv", plugins=[numbers_in])


def test_recs_and_test_take_data_frames(workspace):
    frame = drifting()
    is_early = frame.time < frame.time.quantile(0.75)
    lists = recgraph.recommend(frame[is_early], "sar_cosine")
    for name, table in {"train": frame[is_early], "test": frame[~is_early], "lists": lists}.items():
        table.to_csv(f"{name}.csv", index=False)
    of_files = recgraph.measure("train.csv", test="test.csv", recs={"mine": "lists.csv"})
    for data in ("train.csv", frame[is_early]):
        of_frames = recgraph.measure(data, test=frame[~is_early], recs={"mine": lists})
        assert of_frames.numbers == of_files.numbers
        assert "test=test" in of_frames.command
    assert of_files.numbers["models.mine.ndcg"] > 0
