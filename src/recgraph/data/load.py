"""From a source to `Interactions`, with an account of how it was read."""

from collections.abc import Sequence
from dataclasses import dataclass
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
from recgraph.data.formats.frames import frame_table
from recgraph.data.formats.layouts import refuse_matrix
from recgraph.data.formats.table import Table
from recgraph.data.interactions import Interactions
from recgraph.data.sources.archives import File, unpack
from recgraph.data.sources.locating import Source, companions
from recgraph.data.workspace import Workspace, blamed_on, open_workspace
from recgraph.errors import InputError
from recgraph.findings import Dataset, Doubt, Reading
from recgraph.settings import Settings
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
    titles: ItemTitles
    notes: Sequence[Note]


def load(source: "Source | DataFrame", settings: Settings) -> Loaded:
    """Read a log, with its test file and its titles, and apply the user's filters."""
    name, origin = (source.name, source.origin) if isinstance(source, Source) else ("data", "own")
    items_file, test_file = (
        (source.items, source.test) if isinstance(source, Source) else companions(settings)
    )

    with open_workspace() as workspace:
        with blamed_on(source.log.name if isinstance(source, Source) else "the DataFrame"):
            table, file_beside = _open_log(source, settings, workspace)
            plan = plan_for_log(table, settings)
            events, account = read_events(plan, settings, workspace)
        accounts = [account]
        if test_file:
            with blamed_on(test_file.name):
                test_plan = plan_for_test_file(_open_test_file(test_file, plan, workspace), plan, settings)
                test_events, test_account = read_events(test_plan, settings, workspace, (events, account))
            events, accounts = with_test_events(events, test_events), [account, test_account]

        notes = [note for each in accounts for note in each.notes] + list(
            notes_on_events(events, plan, settings)
        )
        whole = sort_into_interactions(events, has_named_weights=account.weights == "named")
        log = core_of(whole, settings.core)
        require_hits(log)
        titles, title_notes = _find_titles(log, events, plan, items_file or file_beside, settings, workspace)

    outside_core = len(whole.users) - len(log.users)
    left_out = left_out_in_all(accounts, outside_core)
    notes += title_notes
    reading = Reading(
        columns={
            role: column.name
            for role, column in account.columns.items()
            if role != "event" or settings.events or log.kinds is not None
        },
        weights=account.weights,
        origin=origin,
        rows=len(log.users) + sum(left_out.values()),
        filters=filters_in_all(accounts, settings.core, outside_core),
        doubts=tuple(note.doubt for note in notes),
    )
    dataset = Dataset(name, fingerprint(log), left_out)
    return Loaded(with_labels(log, titles), dataset, reading, accounts, titles, notes)


def _open_log(
    source: "Source | DataFrame", settings: Settings, workspace: Workspace
) -> tuple[Table, Path | File | None]:
    """Open the log, and find the file of titles that lies beside it or is packed with it."""
    if isinstance(source, Source):
        file, packed_twin = unpack(source.log, workspace)
        # MovieLens and KONECT publish tables, however few rows someone has kept.
        is_table = source.origin != "own" or file.name.startswith("out.")
        layout = settings.layout or ("table" if is_table else None)
        table = open_table(file, workspace, layout, asked_columns(settings).values())
        file_beside = packed_twin or source.twin
    else:
        table, file_beside = checked(frame_table(source, workspace)), None
    if not settings.item and not settings.layout:
        refuse_matrix(table)
    return table, file_beside


def _open_test_file(path: Path, log: Plan, workspace: Workspace) -> Table:
    file, _ = unpack(path, workspace)
    names = [column.name for column in log.roles.values()]
    return open_table(file, workspace, "lists" if log.table.is_lists else "table", names)


def _find_titles(
    log: Interactions,
    events: Events,
    plan: Plan,
    file: Path | File | None,
    settings: Settings,
    workspace: Workspace,
) -> tuple[ItemTitles, list[Note]]:
    """Take titles from a file of them, or else from the log's own column. People get none."""
    item_ids, item_name = log.item_ids.tolist(), plan.roles["item"].name
    if log.items_are_people:
        return ItemTitles(), [Note(Doubt("people", item_name, len(log.users), len(item_ids)))]
    notes = []
    if file:
        try:
            with blamed_on(file.name):
                plain, packed_twin = (file, None) if isinstance(file, File) else unpack(file, workspace)
                table = open_table(packed_twin or plain, workspace, "table", [item_name])
                return read_titles(table, item_ids, item_name, workspace), []
        except InputError as error:
            if settings.items:
                raise
            # No one asked for this file, so it cannot fail the build.
            notes.append(Note(Doubt("titles_unread"), one_line(error)))
    if events.titles:
        items = numbers_among(list(events.titles), item_ids).tolist()
        titles = {item: title for item, title in zip(items, events.titles.values(), strict=True) if item >= 0}
        return ItemTitles(titles, origin=f"column {events.titles_column}"), notes
    return ItemTitles(), notes + [Note(Doubt("not_titles", column.name)) for column in plan.titles]
