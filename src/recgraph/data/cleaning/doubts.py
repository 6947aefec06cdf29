"""What is odd about a log's ids and kinds of event, and is taken as it stands."""

from collections import defaultdict
from collections.abc import Iterator

from recgraph.data.cleaning.account import Note
from recgraph.data.cleaning.events import Events
from recgraph.data.cleaning.gaps import suspects_among
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.ids import without_point
from recgraph.data.columns.plan import Plan
from recgraph.data.columns.roles import Column
from recgraph.findings.reading import Doubt, DoubtKind
from recgraph.settings import Settings
from recgraph.text import first_few, quoted


def notes_on_events(events: Events, plan: Plan, settings: Settings) -> Iterator[Note]:
    """Yield the doubts about the events of both files together."""
    yield from _notes_on_ids(events.users, "user", plan.roles["user"])
    yield from _notes_on_ids(events.items, "item", plan.roles["item"])
    kinds = list(filter(None, events.kinds.texts)) if events.kinds else []
    if len(kinds) > 1 and not settings.events:
        doubt = Doubt("kinds_alike", plan.roles["event"].name, len(events.users.codes), len(kinds))
        yield Note(doubt, first_few(kinds))


def _notes_on_ids(ids: Coded, side: str, column: Column) -> Iterator[Note]:
    """Yield a note on ids that look like gaps, and one on ids that look like two spellings of one."""

    def note(kind: DoubtKind, texts: list[str]) -> Note:
        rows = int(ids.rows_with(set(texts).__contains__).sum())
        return Note(Doubt(kind, column.name, rows, len(texts)), first_few(map(quoted, texts), most=4))

    if ids.are_digits:
        return
    # Many logs number their ids from 0.
    if gap_like := [text for text in suspects_among(ids).values() if not text.startswith("0")]:
        yield note("gap_like_users" if side == "user" else "gap_like_items", gap_like)
    firsts: dict[str, str] = {}
    respellings = defaultdict(list)
    for text in ids.texts:
        if (first := firsts.setdefault(without_point(text).casefold(), text)) != text:
            respellings[first].append(text)
    if respellings:
        alike = [text for first, others in respellings.items() for text in (first, *others)]
        yield note("respelled_users" if side == "user" else "respelled_items", alike)
