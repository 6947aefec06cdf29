"""From a source to `Interactions`, with an account of how it was read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from recgraph.data.cleaning.account import Account, Note, totals
from recgraph.data.cleaning.events import (
    Events,
    fingerprint,
    read_events,
    sort_into_interactions,
    with_test_events,
)
from recgraph.data.cleaning.pairs import notes_on_ids
from recgraph.data.cleaning.people import with_labels
from recgraph.data.cleaning.selection import core_of, require_hits
from recgraph.data.cleaning.titles import ItemTitles, read_titles
from recgraph.data.columns.ids import numbers_among
from recgraph.data.columns.plan import Plan, asked_columns, plan_for_log, plan_for_test_file
from recgraph.data.formats.detection import opened
from recgraph.data.interactions import Interactions
from recgraph.data.sources.archives import File
from recgraph.data.sources.locating import Source, companions
from recgraph.data.workspace import Workspace, open_workspace
from recgraph.errors import InputError
from recgraph.findings import Dataset
from recgraph.findings.reading import Doubt, Reading
from recgraph.settings import InMemory, Settings
from recgraph.text import first_few, one_line

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Loaded:
    log: Interactions
    dataset: Dataset
    reading: Reading
    # These are for the terminal alone.
    accounts: Sequence[Account]  # the log's, then the test file's
    notes: Sequence[Note]
    titles_origin: str | None  # a file's or a column's name


def load(source: "Source | DataFrame", settings: Settings) -> Loaded:
    """Read a log, with its test file and its titles, and apply the user's filters."""
    name, origin = (source.name, source.origin) if isinstance(source, Source) else ("data", "own")
    with open_workspace() as workspace:  # closed before the sort, which needs its memory
        events, accounts, titles, notes = _read_files(source, settings, workspace)
    account = accounts[0]

    log = sort_into_interactions(events, has_named_weights=account.weights == "named")
    log = core_of(replace(log, titles=titles.titles, genres=titles.genres), settings.core)
    require_hits(log)
    if log.items_are_people:
        notes.append(Note(Doubt("people", account.columns["item"].name, len(log.users), log.shape[1])))

    left_out, filters = totals(accounts, settings.core, outside_core=len(events.users.codes) - len(log.users))
    columns = {role: column.name for role, column in account.columns.items()}
    if log.kinds is None and not settings.events:
        columns.pop("event", None)  # with one kind of event, it has no bearing
    reading = Reading(
        columns=columns,
        weights=account.weights,
        origin=origin,
        rows=len(log.users) + sum(left_out.values()),
        filters=tuple(filters),
        doubts=tuple(note.doubt for note in notes if isinstance(note.doubt, Doubt)),
    )
    dataset = Dataset(name, fingerprint(log), left_out)
    log = with_labels(log, events.all_users, titles.users)
    return Loaded(log, dataset, reading, accounts, notes, titles.origin)


def _read_files(
    source: "Source | DataFrame", settings: Settings, workspace: Workspace
) -> tuple[Events, list[Account], ItemTitles, list[Note]]:
    """Read the log, then any test file, then the titles."""
    data, twin = (source.log, source.twin) if isinstance(source, Source) else (source, None)
    items, test = companions(settings)
    # MovieLens publishes tables, however few rows someone has kept.
    layout = settings.layout or ("table" if isinstance(source, Source) and source.origin != "own" else None)
    with opened(data, workspace, layout, asked_columns(settings).values(), settings.encoding) as table:
        events, account = read_events(plan_for_log(table, settings), settings, workspace)
    plan, accounts = account.plan, [account]
    test_data = settings.test.value if isinstance(settings.test, InMemory) else test
    if test_data is not None:
        names, layout = [each.name for each in plan.roles.values()], "lists" if table.is_lists else "table"
        with opened(test_data, workspace, layout, names, settings.encoding) as test_table:
            test_plan = plan_for_test_file(test_table, plan, settings)
            test_events, test_account = read_events(test_plan, settings, workspace, (events, account))
        events = with_test_events(events, test_events)
        accounts.append(test_account)
    titles, title_notes = _find_titles(events, plan, items or table.twin or twin, settings, workspace)
    notes = [note for each in accounts for note in each.notes]
    notes += notes_on_ids(events.users, "user", plan.roles["user"])
    notes += notes_on_ids(events.items, "item", plan.roles["item"])
    kinds = list(filter(None, events.kinds.texts)) if events.kinds else []
    if len(kinds) > 1 and not settings.events:
        doubt = Doubt("kinds_alike", plan.roles["event"].name, len(events.users.codes), len(kinds))
        notes.append(Note(doubt, first_few(kinds)))
    return events, accounts, titles, notes + title_notes


def _find_titles(
    events: Events, plan: Plan, file: Path | File | None, settings: Settings, workspace: Workspace
) -> tuple[ItemTitles, list[Note]]:
    """Take titles from a file of them, or else from the log's own column. People get none."""
    item_ids, item_name = events.items.texts, plan.roles["item"].name
    if events.items_are_people:
        return ItemTitles(), []
    notes = []
    if file:
        try:
            with opened(file, workspace, "table", [item_name], settings.encoding) as table:
                if table.twin:  # --items names an archive of a log and its titles
                    return _find_titles(events, plan, table.twin, settings, workspace)
                return read_titles(table, item_ids, item_name, workspace), []
        except InputError as error:
            if settings.items:
                raise
            # No one asked for this file, so it cannot fail the build.
            notes.append(Note(Doubt("titles_unread"), one_line(error)))
    if events.titles:
        items = numbers_among(list(events.titles), item_ids).tolist()
        found = {item: title for item, title in zip(items, events.titles.values(), strict=True) if item >= 0}
        titles = {item: title for item, (title, _) in found.items()}
        users = {item_ids[item]: count for item, (_, count) in found.items()}
        return ItemTitles(titles, origin=f"column {events.titles_column}", users=users), notes
    return ItemTitles(), notes + [Note(Doubt("not_titles", column.name)) for column in plan.titles]
