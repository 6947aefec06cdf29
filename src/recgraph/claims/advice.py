"""Claims on which model to start from, and on what it does to exposure."""

from recgraph.catalogue import BLEND, models_of
from recgraph.claims.effects import decay_effect
from recgraph.claims.grounds import needs_filling, require_enough
from recgraph.claims.rules import Facts, Rule, UndefinedError, nearly_widest
from recgraph.claims.standings import Bias, in_catalogue_order, keeps_up, models_in, popularity_bias
from recgraph.findings.numbers import plain_list_in


def plain_list(facts: Facts) -> str:
    """Trending, unless there is none or popularity is measurably ahead of it."""
    return plain_list_in(facts.numbers)


def top_scorer(facts: Facts) -> str:
    """The model whose filled lists have the highest nDCG, random lists aside. Ties go to the simpler."""
    require_enough(facts)
    return max(_candidates(facts), key=lambda model: facts[f"filled.{model}.ndcg"])


def start_with(facts: Facts) -> str:
    """The blend where it measurably beats the plain list, or else that list, unless a rival beats that.

    The blend is tested first and alone. A rival is the best of many, so its lead must allow for their number.
    """
    require_enough(facts)
    choice, gain = plain_list(facts), "gain_on_plain"
    if BLEND in models_in(facts) and _displaces(facts, BLEND, gain):
        choice, gain = BLEND, "gain_on_blend"
    rivals = [model for model in _candidates(facts) if model not in (BLEND, *models_of("plain"))]
    best = max(rivals, key=lambda model: facts[f"filled.{model}.ndcg"], default=None)
    return best if best and _displaces(facts, best, gain, best_of=len(rivals)) else choice


def _displaces(facts: Facts, model: str, gain: str, best_of: int = 1) -> bool:
    """Whether a model has that gain measurably, and also beats random lists.

    In a log of pure noise, a model now and then beats the plain list by luck, but seldom both lists.
    """
    if not facts.is_above_zero(f"filled.{model}.{gain}", best_of):
        return False
    return facts.is_ahead(f"filled.{model}.ndcg", "filled.random.ndcg")


def personalises(facts: Facts) -> bool:
    return start_with(facts) != plain_list(facts)


def beats_chance(facts: Facts) -> bool:
    """Whether the top score is measurably above that of random lists."""
    return not keeps_up(facts, "random")


def runner_up(facts: Facts) -> str | None:
    """The best personalised model but the advised one, unless it is measurably behind that."""
    others = [model for model in _candidates(facts) if model not in (start_with(facts), *models_of("plain"))]
    best = max(others, key=lambda model: facts[f"filled.{model}.ndcg"], default=None)
    return None if best is None or facts.is_below_zero(f"filled.{best}.gain_on_advised") else best


def advised_bias(facts: Facts) -> Bias:
    """The advised model's bias. It cannot be told where popular items fill many of its lists."""
    if personalises(facts) and needs_filling(facts):
        raise UndefinedError
    return popularity_bias(facts, start_with(facts))


def wider_choice(facts: Facts) -> str | None:
    """The most accurate of the models that are worth using and that widen the coverage most, or nearly so."""
    if not beats_chance(facts):
        return None
    worth_using = [model for model in _candidates(facts) if _is_worth_using(facts, model)]
    coverages = {model: facts[f"models.{model}.coverage"] for model in worth_using}
    wide = nearly_widest(coverages, facts[f"models.{start_with(facts)}.coverage"])
    return max(wide, key=lambda model: facts[f"filled.{model}.ndcg"], default=None)


def _is_worth_using(facts: Facts, model: str) -> bool:
    """Whether it keeps half of any lead that the advised model has on the plain list."""
    decays = model in models_of("sar") and model.endswith("_decay")
    if decays and decay_effect(facts) != "helps":
        return False  # or the article would offer what it has just found useless
    gain = f"models.{model}.gain_on_plain"
    if personalises(facts) and not facts.is_above_zero(gain):
        return False
    return facts[gain] >= facts[f"models.{start_with(facts)}.gain_on_plain"] / 2


def _candidates(facts: Facts) -> list[str]:
    """The models that may be advised: those that were tested on every user, random lists aside."""
    compared = in_catalogue_order(facts.names_under("filled"))
    return [model for model in compared if model not in models_of("chance")]


RULES: dict[str, Rule] = {
    "advice.plain_list": plain_list,
    "advice.top_scorer": top_scorer,
    "advice.start_with": start_with,
    "advice.personalises": personalises,
    "advice.runner_up": runner_up,
    "advice.beats_chance": beats_chance,
    "advice.popularity": advised_bias,
    "advice.wider_choice": wider_choice,
}
