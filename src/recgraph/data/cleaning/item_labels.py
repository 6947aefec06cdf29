"""What a report calls each item: never a person's id, and never the same as another item."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from recgraph.data.cleaning.people import addresses_among, titles_by_rank
from recgraph.data.interactions import Interactions
from recgraph.text import one_line


def with_labels(log: Interactions) -> Interactions:
    """Make a log's titles fit to publish. People, and any e-mail address, go by their rank."""
    if log.items_are_people:
        return replace(log, titles=titles_by_rank(log, range(log.shape[1])))
    item_ids = log.item_ids.tolist()
    titles = _told_apart(log.titles, item_ids)
    if addresses := addresses_among(item_ids):
        titles |= titles_by_rank(log, addresses)
    return replace(log, titles=titles)


def _told_apart(titles: Mapping[int, str], item_ids: Sequence[str]) -> dict[int, str]:
    """Add their ids to items that would share a label, and title those whose id holds a control character."""
    unprintable = {
        item: one_line(text) or "?" for item, text in enumerate(item_ids) if not text.isprintable()
    }
    labels = {**unprintable, **titles}
    if not labels:
        return {}
    uses = Counter(labels.get(item, text) for item, text in enumerate(item_ids))

    def shown_id(item: int) -> str:
        return repr(item_ids[item])[1:-1] if item in unprintable else item_ids[item]

    return {
        item: f"{label} [{shown_id(item)}]" if uses[label] > 1 else label
        for item, label in sorted(labels.items())
    }
