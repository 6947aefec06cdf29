import shlex
from pathlib import Path

import numpy as np
import pytest

from recgraph import InputError
from recgraph.cli import options
from recgraph.data.sources.locating import locate
from recgraph.settings import ABOUT, Nouns, Settings, option_of
from recgraph.settings.validation import checked
from recgraph.store import settings_file
from recgraph.store.rebuild_command import command_for

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"


def from_toml(text, **overrides):
    Path("recgraph.toml").write_text(text, encoding="utf-8")
    return settings_file.settings_from(Path("recgraph.toml"), overrides)


def from_options(*words):
    return Settings(**options.given_settings(options.parsed(["build", *words])))


def test_a_file_of_format_1_opens_with_its_paths_relative_to_it():
    assert settings_file.settings_from(FORMAT_1 / "recgraph.toml", {}) == Settings(
        data=str(FORMAT_1 / "logs/plays.csv"),
        items=str(FORMAT_1 / "logs/songs.csv"),
        test=str(FORMAT_1 / "logs/held-out.csv"),
        user="listener",
        item="2",
        weight="none",
        time="played_at",
        dates="dmy",
        layout="table",
        k=20,
        half_life=7.5,
        threshold=3,
        split="user-time",
        seed=42,
        eval_users="all",
        recs={"als": str(FORMAT_1 / "lists/als.csv")},
        title="What our listeners play",
        author="The radio team",
        url="https://example.org/plays/",
        nouns=Nouns("listener", "listeners", "song", "songs", "play", "plays"),
        out=str(FORMAT_1 / "site"),
        templates=str(FORMAT_1 / "prose"),
        cache=False,
        scheduler="tcp://127.0.0.1:8786",
    )


def test_lists_named_as_a_newer_built_in_model_are_renamed_and_the_user_is_told(workspace):
    Path("recgraph.toml").write_text('[recs]\ntrending = "a.csv"\nrp3 = "b.csv"\nmy_rp3 = "c.csv"')
    notes = []
    settings = settings_file.settings_from(Path("recgraph.toml"), {}, notes.append)
    assert settings.recs == {"my_trending": "a.csv", "my_my_rp3": "b.csv", "my_rp3": "c.csv"}
    assert len(notes) == 2
    assert "trending is now a built-in model, so your lists of that name are called my_trending" in notes[0]


def test_a_named_data_set_is_not_taken_for_a_path(tmp_path):
    (tmp_path / "recgraph.toml").write_text('data = "ml-100k"')
    assert settings_file.settings_from(tmp_path / "recgraph.toml", {}).data == "ml-100k"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2\nnew_thing = 1", "has format 2, and this recgraph reads format 1. Upgrade"),
        ("treshold = 2", "treshold is not a setting. Did you mean threshold?"),
        ("zzz = 2", "zzz is not a setting. The settings are data, items,"),
        ("k = 0", "k must be a whole number from 1 to 1,000, not 0"),
        ("k = true", "k must be a whole number"),
        ('k = "10"', "k must be a whole number from 1 to 1,000, not '10'"),
        ("half-life = nan", "half_life must be a number above 0"),
        ('split = "time"', "'auto' or 'global-time' or 'random' or 'user-time', not 'time'"),
        ('eval_users = "most"', "eval_users must be a whole number from 1 up or 'all'"),
        ("title = 2024-01-01", "title must be some text"),
        ('data = ""', "data must be some text"),
        ('url = "javascript:alert(1)"', "url must be an address such as https://"),
        ('[nouns]\nitme = "song"', "nouns.itme is not a setting. Did you mean item?"),
        ("[nouns]\nitem = 3", "nouns.item must be a word"),
        ('[recs]\nease = "a.csv"', "recs cannot call a model 'ease', as a built-in one is"),
        ('[recs]\n"v1.2" = "a.csv"', "recs cannot call a model 'v1.2'"),
        ("keep = 4", "keep must be a condition such as 'rating>=4', or a list of them, not 4"),
        ("events = { view = 0 }", "events must be kinds of event, each with a weight above 0"),
        ("grid.svd.rank = []", "grid must be parameters, each with a number or several"),
        ('grid = { svd.rank = 4, "svd.rank" = 8 }', "grid names 'svd.rank' twice"),
        ("k = 5\ntitle = Plays", "line 2"),
    ],
)
def test_a_wrong_setting_names_the_file_and_the_key(workspace, text, message):
    with pytest.raises(InputError, match=r"^recgraph\.toml") as caught:
        from_toml(text)
    assert message in str(caught.value)


def test_a_file_saved_by_notepad_opens(workspace):
    assert from_toml('\ufefftitle = "Écoutes"\r\n').title == "Écoutes"


def test_options_override_the_file(workspace):
    assert from_toml("k = 5\nseed = 3", k=10) == Settings(k=10, seed=3)


def test_files_made_for_one_log_are_not_used_with_another(workspace):
    text = 'data = "a.csv"\ntest = "a-test.csv"\nk = 5'
    assert from_toml(text, data="b.csv") == Settings(data="b.csv", k=5)
    assert from_toml(text, data="./a.csv").test == "a-test.csv"


def test_a_missing_singular_or_plural_differs_by_an_s(workspace):
    nouns = from_toml(
        '[nouns]\nitem = "song"\ninteractions = "plays"\nuser = "person"\nusers = "people"'
    ).nouns
    assert nouns == Nouns("person", "people", "song", "songs", "play", "plays")


def test_options_take_their_declared_types():
    typed = "a.csv --half-life 7 --eval-users 500 --user 2 --recs a=x=1.csv --recs b=y.csv --no-cache"
    assert from_options(*typed.split()) == Settings(
        data="a.csv",
        half_life=7.0,
        eval_users=500,
        user="2",
        recs={"a": "x=1.csv", "b": "y.csv"},
        cache=False,
    )


def test_filters_weights_and_grids_are_the_same_as_options_in_the_file_and_as_arguments(workspace):
    expected = Settings(
        keep=("rating>=4",),
        hits=("kind=buy", "2!=a,b"),
        events={"view": 1, "2": 2.5},
        grid={"svd.rank": (4, 16), "trending.memory": (1 / 32,)},
    )
    conditions = "--keep rating>=4 --hits kind=buy --hits 2!=a,b"
    values = "--events view=1,2=2.5 --grid svd.rank=4,16 --grid trending.memory=1/32"
    assert from_options(*conditions.split(), *values.split()) == expected
    text = """
        keep = "rating>=4"
        hits = ["kind=buy", "2!=a,b"]
        events = { view = 1, 2 = 2.5 }
        grid = { svd.rank = [4, 16], "trending.memory" = 0.03125 }
    """
    assert from_toml(text) == expected
    arguments = {
        "keep": "rating>=4",
        "hits": ["kind=buy", "2!=a,b"],
        "events": {"view": 1, 2: np.float64(2.5)},
        "grid": {"svd.rank": np.array([4, 16]), "trending": {"memory": 1 / 32}},
    }
    assert Settings(**checked(arguments)) == expected


def test_the_library_takes_paths_and_numpy_numbers():
    values = checked({"items": Path("a.csv"), "k": np.int64(5), "recs": {"als": Path("b.csv")}})
    assert values == {"items": "a.csv", "k": 5, "recs": {"als": "b.csv"}}


def test_the_published_command_gives_the_same_settings_and_names_no_folder(workspace):
    words = ["--user=-id", "--item", "item name", "--k", "5", "--half-life", "0.5", "--recs"]
    settings = from_options(str(workspace / "log.csv"), *words, f"als={workspace}/als.csv", "--title", "T")
    command = command_for(locate(settings), settings)
    assert from_options(*shlex.split(command)[2:]) == from_options(
        "log.csv", *words, "als=als.csv", "--title", "T"
    )
    assert workspace.name not in command + command_for(None, settings)


def test_the_published_command_is_text_whatever_a_files_name_holds(workspace):
    command = command_for(
        locate(Settings(data="log.csv")), Settings(data="log.csv", items="caf\udce9\x1b.csv")
    )
    assert command == r"recgraph build log.csv --items 'caf\udce9\x1b.csv'"


def test_ml_1m_has_one_command_by_name_and_by_default(tmp_path, monkeypatch):
    (tmp_path / "ml-1m").mkdir()
    (tmp_path / "ml-1m" / "ratings.dat").write_text("1::1::5::1\n")
    monkeypatch.setenv("RECGRAPH_DATA", str(tmp_path))
    for settings in (Settings(), Settings(data="ml-1m", k=10)):
        assert command_for(locate(settings), settings) == "recgraph build ml-1m"


@pytest.mark.parametrize("name", ABOUT)
def test_the_manual_has_every_setting(name):
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text("utf-8")
    assert f"| `{name}` | " + ("" if name == "nouns" else f"`{option_of(name)}") in manual


def test_a_title_or_an_author_loses_what_an_items_title_would():
    assert checked({"title": "Our\x1b[31m\nshop", "author": "\u202eThe team"}) == {
        "title": "Our [31m shop",
        "author": "The team",
    }


def test_lists_named_blend_in_a_stored_file_still_open(tmp_path):
    (tmp_path / "recgraph.toml").write_text('recs = { blend = "ours.csv" }')
    assert list(settings_file.settings_from(tmp_path / "recgraph.toml", {}).recs) == ["my_blend"]
