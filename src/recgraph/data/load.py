"""From a source to `Interactions`, with an account of how it was read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from recgraph.data.cleaning.account import Account, Note, filters_in_all, left_out_in_all
from recgraph.data.cleaning.canonical import fingerprint, sort_into_interactions, with_test_events
from recgraph.data.cleaning.core import core_of
from recgraph.data.cleaning.doubts import notes_on_events
from recgraph.data.cleaning.events import Events, read_events
from recgraph.data.cleaning.item_labels import with_labels
from recgraph.data.cleaning.selection import require_hits
from recgraph.data.cleaning.title_files import ItemTitles, read_titles
from recgraph.data.columns.ids import numbers_among
from recgraph.data.columns.plan import Plan, asked_columns, plan_for_log, plan_for_test_file
from recgraph.data.formats.detection import checked, open_table
from recgraph.data.formats.layouts import Layout, refuse_matrix
from recgraph.data.formats.table import Table
from recgraph.data.formats.typed import frame_table
from recgraph.data.interactions import Interactions
from recgraph.data.sources.archives import File, unpack
from recgraph.data.sources.locating import Source, companions
from recgraph.data.workspace import Workspace, blamed_on, open_workspace
from recgraph.errors import InputError
from recgraph.findings import Dataset
from recgraph.findings.reading import Doubt, Reading
from recgraph.settings import InMemory, Settings
from recgraph.text import one_line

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
    titled_items: int  # that have a title from there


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

    outside_core = len(events.users.codes) - len(log.users)
    left_out = left_out_in_all(accounts, outside_core)
    columns = {role: column.name for role, column in account.columns.items()}
    if log.kinds is None and not settings.events:
        columns.pop("event", None)  # with one kind of event, it has no bearing
    reading = Reading(
        columns=columns,
        weights=account.weights,
        origin=origin,
        rows=len(log.users) + sum(left_out.values()),
        filters=filters_in_all(accounts, settings.core, outside_core),
        doubts=tuple(note.doubt for note in notes),
    )
    dataset = Dataset(name, fingerprint(log), left_out)
    log = with_labels(log, events.all_users, titles.users)
    return Loaded(log, dataset, reading, accounts, notes, titles.origin, len(log.titles))


def _read_files(
    source: "Source | DataFrame", settings: Settings, workspace: Workspace
) -> tuple[Events, list[Account], ItemTitles, list[Note]]:
    """Read the log, then any test file, then the titles."""
    items, test = (source.items, source.test) if isinstance(source, Source) else companions(settings)
    with blamed_on(source.log.name if isinstance(source, Source) else "the DataFrame"):
        table, file_beside = _open_log(source, settings, workspace)
        events, account = read_events(plan_for_log(table, settings), settings, workspace)
    plan, accounts = account.plan, [account]
    if settings.test:
        with blamed_on(test.name if test else "the DataFrame"):
            test_plan = plan_for_test_file(_open_test_file(test, plan, settings, workspace), plan, settings)
            test_events, test_account = read_events(test_plan, settings, workspace, (events, account))
        events = with_test_events(events, test_events)
        accounts.append(test_account)
    titles, title_notes = _find_titles(events, plan, items or file_beside, settings, workspace)
    file_notes = [note for each in accounts for note in each.notes]
    return events, accounts, titles, [*file_notes, *notes_on_events(events, plan, settings), *title_notes]


def _open_log(
    source: "Source | DataFrame", settings: Settings, workspace: Workspace
) -> tuple[Table, Path | File | None]:
    """Open the log, and find the file of titles that lies beside it or is packed with it."""
    if isinstance(source, Source):
        file = unpack(source.log, workspace)
        # MovieLens and KONECT publish tables, however few rows someone has kept.
        is_table = source.origin != "own" or file.name.startswith("out.")
        layout = settings.layout or ("table" if is_table else None)
        table = open_table(file, workspace, layout, asked_columns(settings).values(), settings.encoding)
        file_beside = file.twin or source.twin
    else:
        table, file_beside = checked(frame_table(source, workspace)), None
    if not settings.item and not settings.layout:
        refuse_matrix(table)
    return table, file_beside


def _open_test_file(path: Path | None, log: Plan, settings: Settings, workspace: Workspace) -> Table:
    if path is None:
        assert isinstance(settings.test, InMemory)
        return checked(frame_table(settings.test.value, workspace))
    names = [column.name for column in log.roles.values()]
    layout: Layout = "lists" if log.table.is_lists else "table"
    return open_table(unpack(path, workspace), workspace, layout, names, settings.encoding)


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
            with blamed_on(file.name):
                plain = file if isinstance(file, File) else unpack(file, workspace)
                table = open_table(plain.twin or plain, workspace, "table", [item_name], settings.encoding)
                titles_in_file = read_titles(table, item_ids, item_name, workspace)
                return replace(titles_in_file, origin=table.name + table.encoding_remark), []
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
