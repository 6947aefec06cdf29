"""The table of models. Evaluation, claims, tables, figures and prose all take their models from here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from recgraph.errors import InputError

# "plain" is one list for everyone, "link" a link predictor, "walk" a tuned walk and "own" a plugin's.
Family: TypeAlias = Literal["plain", "chance", "sar", "link", "walk", "learned", "own"]
Parameters: TypeAlias = Mapping[str, float]
Grid: TypeAlias = Mapping[str, tuple[float, ...]]

TREND = "trend"  # a parameter that any model may have: its scores are multiplied by momentum to that power
TRENDS = (0, 0.5, 1)

BLEND = "blend"  # the model that the advice tests first
FRESH = "fresh"  # the replay's trending list, which is counted up to each moment
REPLAY_STEPS = ("stale", FRESH, "taste", BLEND)  # each adds one thing to the one before
AUDIENCES = ("users", "items", "newcomers", "again")  # whom `recommend` can list for

HEURISTIC: tuple[Family, ...] = ("plain", "sar", "link", "walk")


@dataclass(frozen=True)
class Model:
    """A row of the table. Its `module` has the function `fit(training, **arguments)`.

    The arguments are those in `fixed`, the `settings` named, and a value of each parameter in `grid`.
    """

    key: str  # in numbers.json
    label: str
    family: Family
    module: str
    grid: Grid = field(default_factory=dict)  # the values that tuning tries
    fixed: Mapping[str, object] = field(default_factory=dict)
    settings: tuple[str, ...] = ()
    shortcuts: Mapping[str, object] = field(default_factory=dict)  # more arguments, for a rough fit
    needs: Literal["times", "trend"] | None = None  # without which it is left out
    is_minor: bool = False  # slow to rank and seldom accurate, so a large log tries it on fewer users first


SIMILARITY_LABELS = {
    "counts": "counts",
    "jaccard": "Jaccard",
    "cosine": "cosine",
    "lift": "lift",
    "inclusion": "inclusion",
    "mi": "MI",
    "lmi": "LMI",
}
MINOR_SIMILARITIES = ("lift", "inclusion", "mi")  # they favour rare items, so the engine can skip few blocks


def _sar_models() -> list[Model]:
    """Each similarity, without time decay and with it."""
    models = []
    for name, label in SIMILARITY_LABELS.items():
        plain = Model(
            f"sar_{name}",
            label,
            "sar",
            "recgraph.models.sar",
            fixed={"similarity": name},
            settings=("threshold",),
            shortcuts={"is_rough": True},
            is_minor=name in MINOR_SIMILARITIES,
        )
        decaying = replace(
            plain,
            key=f"{plain.key}_decay",
            label=f"{label} with decay",
            settings=("threshold", "half_life"),
            needs="times",
        )
        models += [plain, decaying]
    return models


# From the simplest up. Of models that tie, the earlier wins.
MODELS = {
    model.key: model
    for model in [
        Model("popularity", "popularity", "plain", "recgraph.models.popularity"),
        Model(
            "trending",
            "trending",
            "plain",
            "recgraph.models.trend",
            {"memory": (1 / 128, 1 / 32, 1 / 8)},
            needs="trend",
        ),
        Model("random", "random", "chance", "recgraph.models.chance", settings=("seed",)),
        *_sar_models(),
        Model("common_neighbors", "common neighbours", "link", "recgraph.models.links"),
        Model("adamic_adar", "Adamic-Adar", "link", "recgraph.models.links", fixed={"discounts": True}),
        Model(
            "sar_tuned",
            "tuned SAR",
            "walk",
            "recgraph.models.corrected_sar",
            {"alpha": (0, 0.25, 0.5), TREND: TRENDS},
            settings=("threshold",),
        ),
        Model("rp3", "RP3β", "walk", "recgraph.models.rp3", {"beta": (0, 0.3, 0.6), TREND: TRENDS}),
        Model(
            "svd",
            "SVD",
            "learned",
            "recgraph.models.svd",
            {"rank": (4, 16, 64), TREND: TRENDS},
            shortcuts={"tolerance": 1e-3},
        ),
        Model(
            "ease",
            "EASE",
            "learned",
            "recgraph.models.ease",
            {"penalty": (125, 1000, 8000), TREND: TRENDS},
            shortcuts={"is_rough": True},
        ),
        Model(BLEND, "blend", "learned", "recgraph.models.blend", settings=("seed",), needs="trend"),
    ]
}

# The least and the greatest value that --grid may give a parameter.
RANGES = {
    "trending.memory": (0.001, 1000),
    "sar_tuned.alpha": (0, 2),
    "rp3.beta": (0, 2),
    "svd.rank": (1, 1024),
    "ease.penalty": (0.01, 10**9),
    TREND: (0, 4),
}

# The steps of α in c / (dᵢ dⱼ)^α, closer together where lists change fastest, and those that are models.
ALPHAS = (0.0, 0.25, 0.5, 0.625, 0.75, 0.875, 1.0)
SWEEP = {f"sweep.alpha_{100 * alpha:03.0f}": alpha for alpha in ALPHAS}
MODEL_AT_ALPHA = {0.0: "sar_counts", 0.5: "sar_cosine", 1.0: "sar_lift"}


def models_of(*families: Family) -> list[str]:
    """The keys of those families' models, in the table's order."""
    return [model.key for model in MODELS.values() if model.family in families]


def grids_with(
    given: Mapping[str, tuple[float, ...]], models: Mapping[str, Model] = MODELS
) -> dict[str, Grid]:
    """Each model's grid, with the values `given` under keys such as `svd.rank` in place of its own."""
    grids = {key: dict(model.grid) for key, model in models.items()}
    for name, values in given.items():
        key, _, parameter = name.partition(".")
        if parameter not in grids.get(key, {}):
            known = ", ".join(f"{key}.{parameter}" for key, grid in grids.items() for parameter in grid)
            raise InputError(f"--grid has no {name!r}. It takes {known}.")
        grids[key][parameter] = tuple(dict.fromkeys(_checked(name, parameter, value) for value in values))
    return dict(grids)


def _checked(name: str, parameter: str, value: float) -> float:
    """The value, as an int where it is whole."""
    low, high = RANGES.get(TREND if parameter == TREND else name, (-(10**18), 10**18))
    if not low <= value <= high or (name == "svd.rank" and value % 1):
        kind = "whole numbers" if name == "svd.rank" else "numbers"
        raise InputError(f"--grid {name} takes {kind} from {low:,} to {high:,}, not {value:g}.")
    return value if value % 1 else int(value)


def require_model(model: object, models: Collection[str] = MODELS) -> None:
    """Refuse a value of --model that is not among the models."""
    if model is not None and not (isinstance(model, str) and model in models):
        raise InputError(f"There is no model {model!r}. --model takes one of {', '.join(models)}.")


def label_of(key: str, outside: Collection[str] = ()) -> str:
    """A model's label. Lists from --recs, in `outside`, keep their names. An unknown key is an error."""
    return key if key in outside else MODELS[key].label


def name_of(key: str, outside: Collection[str] = ()) -> str:
    """A model's label as it stands in a sentence, or that of the replay's fresh list."""
    names = {BLEND: "the blend", FRESH: "the fresh trending list"}
    return names[key] if key in names and key not in outside else label_of(key, outside)
