"""Claims on which model to start from."""

from recgraph.catalogue import HEURISTIC, models_of
from recgraph.claims.rules import Facts, Rule, is_clearly_more
from recgraph.claims.standings import better_than_popularity, highest, keeps_up, models_in


def plain_list(facts: Facts) -> str:
    """The most accurate of the lists that are the same for everyone, or popularity where none was scored."""
    return highest(facts, models_of("plain")) or "popularity"


def start_with(facts: Facts) -> str | None:
    """The simplest model that keeps up with the leader. None where random lists do."""
    if keeps_up(facts, "random"):
        return None
    level = [model for model in models_in(facts) if keeps_up(facts, model)]
    if better_than_popularity(facts):
        level = [model for model in level if model != "popularity"]
    # Decay is one more thing to tune, so every heuristic without it comes first.
    return min(level, key=lambda model: (model not in models_of(*HEURISTIC), model.endswith("_decay")))


def wider_choice(facts: Facts) -> str | None:
    """Of the models that beat popularity, the one that covers most, if clearly more than the advised one."""
    advised, widest = start_with(facts), highest(facts, better_than_popularity(facts), "coverage")
    if advised is None or widest is None:
        return None
    is_wider = is_clearly_more(facts[f"models.{widest}.coverage"], facts[f"models.{advised}.coverage"])
    return widest if is_wider else None


RULES: dict[str, Rule] = {"advice.start_with": start_with, "advice.wider_choice": wider_choice}
