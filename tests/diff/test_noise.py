"""The verdict and --significant."""

import io
import json
import zipfile

import pandas as pd
import pytest

import recgraph
from diff.records import estimates, saved
from recgraph.data.sources.locating import SAMPLE

pytestmark = pytest.mark.usefixtures("workspace")


def events_of_ml_100k(path):
    file = path / "u.data" if path.is_dir() else zipfile.Path(path, "ml-100k/u.data")
    return pd.read_table(io.BytesIO(file.read_bytes()), header=None)


def advising(path, advised, numbers, **more):
    return saved(path, numbers, {"advice.start_with": advised, "leader": "svd"}, **more)


@pytest.mark.parametrize(("new", "status"), [(0.249, 0), (0.251, 1), (0.151, 0), (0.149, 1)])
def test_margins_of_three_and_four_allow_a_move_of_five(run, new, status):
    old = saved("old.json", estimates("popularity", ndcg=(0.2, 0.03)))
    new = saved("new.json", estimates("popularity", ndcg=(new, 0.04)))
    assert run("diff", old, new, "--significant").status == status
    assert ("within noise", "beyond noise")[status] in run("diff", old, new).out.splitlines()[-1]


@pytest.mark.parametrize(("users", "status"), [(1020, 0), (1021, 1), (980, 0), (979, 1), (None, 1)])
def test_a_number_with_no_margin_may_move_by_two_percent(run, users, status):
    assert (
        run("diff", saved("a.json"), saved("b.json", {"graph.users": users}), "--significant").status
        == status
    )


@pytest.mark.parametrize(
    ("key", "new", "status"),
    [
        # 0.05 × 2.891 / 1.96 is 0.0738, and √2 times that is 0.1043.
        ("items.gini", 0.573, 0),
        ("items.gini", 0.574, 1),
        ("models.popularity.ndcg", 0.396, 0),
        ("models.popularity.ndcg", 0.395, 1),
    ],
)
@pytest.mark.parametrize("sample", [{"fingerprint": "def"}, {"settings": {"seed": 1}}])
def test_another_sample_allows_for_all_the_headlines_and_for_refitting(run, key, new, status, sample):
    old = saved("old.json", {key: 0.5, f"{key}_margin": 0.03})
    new = saved("new.json", {key: new, f"{key}_margin": 0.04}, **sample)
    assert run("diff", old, new, "--significant").status == status


@pytest.mark.parametrize(("gini", "status"), [(0.52, 0), (0.521, 1)])
def test_a_report_without_margins_borrows_those_of_the_other(run, gini, status):
    stored = saved("old.json")
    new = saved("new.json", {"items.gini": gini, "items.gini_margin": 0.01}, fingerprint="def")
    assert run("diff", stored, new, "--significant").status == status
    assert run("diff", new, stored, "--significant").status == status


def test_even_a_tiny_log_may_not_double(run):
    old = saved("old.json", {"graph.users": 5, "graph.users_margin": 4.4})
    new = saved("new.json", {"graph.users": 10, "graph.users_margin": 6.2}, fingerprint="def")
    result = run("diff", old, new, "--significant")
    assert result.status == 1
    assert "Moved beyond noise: users from 5 to 10." in result.out
    assert "_margin" not in run("diff", old, new).out


def test_scores_that_are_gone_do_not_pass(run):
    old = saved("old.json", estimates("popularity", ndcg=(0.48, 0.02)))
    new = saved("new.json", estimates("popularity", ndcg=(None, None)), fingerprint="def")
    result = run("diff", old, new, "--significant")
    assert result.status == 1
    assert "nDCG of popularity from 0.480 ± 0.020 to n/a" in result.out


@pytest.mark.parametrize(("users_hit", "status"), [(28, 0), (3, 1)])
def test_advice_may_lapse_by_a_chance_dip_in_the_evidence_but_not_by_its_collapse(run, users_hit, status):
    scores = estimates("popularity", ndcg=(0.2, 0.1))
    old = advising("old.json", "popularity", scores | {"evaluation.leader_users_hit": 33})
    new = advising("new.json", None, scores | {"evaluation.leader_users_hit": users_hit}, fingerprint="def")
    assert run("diff", old, new, "--significant").status == status


@pytest.mark.parametrize(("svd", "status", "words"), [(0.40, 0, "refitting"), (0.41, 1, "really changed")])
def test_on_another_sample_a_paired_lead_is_not_enough_to_change_the_advice(run, svd, status, words):
    numbers = estimates("ease", ndcg=(0.3, 0.03), gap_to_leader=(svd - 0.3, 0.01))
    numbers |= estimates("svd", ndcg=(svd, 0.04))
    sides = advising("a.json", "ease", numbers), advising("b.json", "svd", numbers, fingerprint="def")
    result = run("diff", *sides, "--significant")
    assert result.status == status
    assert words in result.out


def test_a_gate_on_keys_that_are_no_headlines_is_refused(run):
    sides = (saved(f"{ndcg}.json", estimates("als", ndcg=(ndcg, 0.01))) for ndcg in (0.4, 0.1))
    result = run("diff", *sides, "--significant", "--only", "models.als")
    assert result.status == 2
    assert "judges only the headlines" in result.err


def test_a_split_that_auto_changed_does_not_pass(made_up_log):
    lines = made_up_log(users=120, items=40, each=12)
    log = pd.read_csv(io.StringIO("".join(lines)))
    by_time, at_random = recgraph.measure(log), recgraph.measure(log.assign(timestamp=1_600_000_000))
    changes = recgraph.compare(by_time, at_random, significant=True)
    assert changes.settings == (recgraph.Change("split", "global-time", "random"),)


def test_significant_looks_at_the_headlines_alone(run):
    def report(path, ndcg):
        models = [estimates(model, ndcg=(ndcg, 0.01)) for model in ("ease", "sar_mi")]
        return advising(path, "ease", models[0] | models[1] | {"items.max": ndcg}, settings={"seed": ndcg})

    result = run("diff", report("a.json", 0.1), report("b.json", 0.3), "--significant", "--format", "json")
    listed = {kind: found for kind, found in json.loads(result.out).items() if found}
    assert listed == {"changed": True, "numbers": [{"key": "models.ease.ndcg", "old": 0.1, "new": 0.3}]}


@pytest.mark.parametrize(
    ("advised", "new_numbers", "status", "words"),
    [
        # The paired margin decides, though the two models' own intervals overlap.
        ("svd", estimates("ease", gap_to_leader=(0.02, 0.019)), 1, "really changed, from EASE to SVD"),
        ("svd", estimates("ease", gap_to_leader=(0.02, 0.021)), 0, "from EASE to SVD, but that is noise"),
        ("svd", {}, 0, "but that is noise"),
        ("popularity", estimates("ease", gain_on_plain=(0.2, 0.01)), 0, "EASE is not measurably behind"),
        ("svd", {"models.ease.ndcg": None}, 1, "did not run EASE"),
        (None, {}, 1, "too little evidence"),
        ("ease", {"items.max": 3}, 0, "The advice is still EASE"),
    ],
)
def test_the_advice_has_changed_where_the_old_choice_is_now_behind(run, advised, new_numbers, status, words):
    scores = {"popularity": 0.1, "ease": 0.3, "svd": 0.32}
    numbers = {}
    for model, ndcg in scores.items():
        numbers |= estimates(model, ndcg=(ndcg, 0.05))
    sides = advising("a.json", "ease", numbers), advising("b.json", advised, numbers | new_numbers)
    result = run("diff", *sides, "--significant")
    assert result.status == status
    assert words in result.out


@pytest.mark.parametrize("setting", ["split", "k", "hits"])
def test_models_that_took_different_tests_are_not_compared_and_do_not_pass(run, setting):
    old = advising("a.json", "ease", estimates("popularity", ndcg=(0.1, 0.01)))
    new = advising("b.json", "svd", estimates("popularity", ndcg=(0.5, 0.01)), settings={setting: "other"})
    for only, status in (("*", 1), ("models.*.ndcg", 1), ("advice", 1), ("graph", 0)):
        assert run("diff", old, new, "--significant", "--only", only).status == status
    gate = run("diff", old, new, "--significant")
    assert gate.status == 1
    assert f"has not passed. Build both with the same --{setting}." in gate.out
    result = run("diff", old, new)
    assert result.status == 1
    assert f"Models and advice are not compared: {setting} differs" in result.out
    assert "models.popularity.ndcg" not in result.out
    assert "models.popularity.ndcg" in run("diff", old, new, "--all").out
    assert "models.popularity.ndcg" in run("diff", old, new, "--only", "models").out


def test_ties_and_segments_are_counted_and_listed_under_all(run):
    numbers = estimates("ease", ndcg=(0.30, 0.02)) | estimates("svd", ndcg=(0.31, 0.02))
    numbers |= estimates("rp3", ndcg=(0.1, 0.02))
    minor = {
        "leader": ("ease", "svd"),
        "models.rp3.keeps_up": (True, False),
        "segments.q1.winner": ("a", "b"),
    }
    claims = minor | {"sar.leader": ("rp3", "svd")}
    old, new = (
        saved(
            f"{side}.json",
            numbers | {"models.ease.by_activity.q1.ndcg": side},
            {key: values[side] for key, values in claims.items()},
        )
        for side in (0, 1)
    )
    flipped, counted = run("diff", old, new).out.split("\n\n")[1:]
    assert flipped == "Claims that flipped\n  sar.leader  rp3  ->  svd"
    assert counted.startswith("Not shown: 2 flips among tied models and 2 details of segments.")
    assert all(f"  {key} " in run("diff", old, new, "--all").out for key in minor)


def test_a_number_is_rounded_to_its_margin(run):
    old = saved("a.json", estimates("ease", ndcg=(0.3791234, 0.0181234), arp=(1981.712, 23.456)))
    new = saved("b.json", estimates("ease", ndcg=(0.3711234, 0.0171234), arp=(1900.112, 2.3456)))
    text = " ".join(run("diff", old, new).out.split())
    assert "models.ease.ndcg 0.379 ± 0.018 -> 0.371 ± 0.017 −0.008 (−2.1%) within noise" in text
    assert "models.ease.arp 1,982 ± 23 -> 1,900.1 ± 2.3" in text
    assert "_margin" not in text


def test_a_new_version_alone_is_no_change(run):
    result = run("diff", saved("a.json"), saved("b.json", version="9.0.0"))
    assert (result.status, result.out) == (0, "Nothing changed, though recgraph went from 0.1.0 to 9.0.0.\n")


@pytest.mark.parametrize("name", ["sample", "ml-100k"])
def test_another_seed_is_noise_and_losing_the_busiest_users_is_not(run, real_data, name):
    data = "sample" if name == "sample" else real_data(name)
    log = pd.read_csv(SAMPLE / "ratings.csv.gz") if name == "sample" else events_of_ml_100k(data)
    log.columns = ["user", "item", "rating", "time"]
    activity = log["user"].value_counts()
    recgraph.build(data, out="first", split="random")
    recgraph.build(data, out="reseeded", split="random", seed=1)
    recgraph.build(
        log[~log["user"].isin(activity.index[: len(activity) // 10])], out="quieter", split="random"
    )

    assert run("diff", "first", "reseeded").status == 1
    assert run("diff", "first", "reseeded", "--significant").status == 0
    result = run("diff", "first", "quieter", "--significant")
    assert result.status == 1
    assert f"{len(activity) // 10} fewer users" in result.out
    assert f"edges from {len(log):,} to" in result.out


def replayed(path, fresh, blend, advised):
    numbers = {
        "replay.fresh.ndcg": fresh,
        "replay.blend.ndcg": blend,
        "replay.blend.gain_on_fresh": blend - fresh,
    }
    return saved(path, numbers | {f"{key}_margin": 0.01 for key in numbers}, {"replay.start_with": advised})


@pytest.mark.parametrize(
    ("blend", "advised", "status", "words"),
    [
        (0.212, "blend", 0, "the advice is still the blend."),
        (0.208, "fresh", 0, "from the blend to the fresh trending list, but that is noise"),
        (0.1, "fresh", 1, "from the blend to the fresh trending list."),
        (0.3, "blend", 1, "replayed nDCG of the blend from 0.211 ± 0.010 to 0.300 ± 0.010"),
    ],
)
def test_the_replay_has_headlines_and_advice_of_its_own(run, blend, advised, status, words):
    old, new = replayed("old.json", 0.2, 0.211, "blend"), replayed("new.json", 0.2, blend, advised)
    result = run("diff", old, new, "--significant")
    assert (result.status, words in result.out) == (status, True), result.out


def test_a_report_from_before_the_replay_is_not_judged_by_it(run):
    result = run("diff", saved("old.json"), replayed("new.json", 0.2, 0.3, "blend"), "--significant")
    assert (result.status, "Only the new report has a replay" in result.out) == (0, True)


def test_the_table_shows_the_replay_where_any_report_has_one(run):
    table = run("table", saved("old.json"), replayed("new.json", 0.2, 0.3, "blend")).out.splitlines()
    assert [cell.strip() for cell in table[-1].split("|")[-4:-1]] == [
        "0.200 ± 0.010",
        "0.100 ± 0.010",
        "blend",
    ]
    assert "replayed" not in run("table", "old.json").out


@pytest.mark.parametrize(("gain", "status"), [(-0.011, 1), (-0.009, 0)])
def test_a_change_of_advice_is_judged_on_the_filled_lists(run, gain, status):
    numbers = estimates("sar_jaccard", ndcg=(0.1, 0.01)) | estimates("blend", ndcg=(0.3, 0.01))
    numbers |= {"filled.sar_jaccard.gain_on_advised": gain, "filled.sar_jaccard.gain_on_advised_margin": 0.01}
    old = saved("old.json", numbers, {"advice.start_with": "sar_jaccard"})
    result = run("diff", old, saved("new.json", numbers, {"advice.start_with": "blend"}), "--significant")
    assert (result.status, "from Jaccard to the blend" in result.out) == (status, True)
