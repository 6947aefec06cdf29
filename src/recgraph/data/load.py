"""From a source to `Interactions`, with an account of how it was read."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from recgraph.data.cleaning.canonical import fingerprint, sort_into_interactions, with_test_events
from recgraph.data.cleaning.events import Account, Events, read_events
from recgraph.data.cleaning.titles import ItemTitles, read_titles, titles_in_log, told_apart
from recgraph.data.columns.roles import ROLES, SIDES, Columns, choose_columns, find_position
from recgraph.data.formats.detection import checked, open_table
from recgraph.data.formats.frames import frame_table
from recgraph.data.formats.layouts import refuse_matrix
from recgraph.data.formats.table import Table
from recgraph.data.interactions import Interactions
from recgraph.data.sources.archives import File, unpack
from recgraph.data.sources.locating import Source, companions
from recgraph.data.spelling.vocabulary import best_named
from recgraph.data.workspace import Workspace, blamed_on, open_workspace
from recgraph.errors import InputError
from recgraph.findings import Dataset, Reading
from recgraph.settings import Settings

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Loaded:
    log: Interactions
    dataset: Dataset
    reading: Reading
    accounts: tuple[Account, ...]  # the log's, then the test file's
    titles: ItemTitles


def load(source: "Source | DataFrame", settings: Settings) -> Loaded:
    name, origin = (source.name, source.origin) if isinstance(source, Source) else ("data", "own")
    items, test = (source.items, source.test) if isinstance(source, Source) else companions(settings)
    asked = {role: str(column) for role in ROLES if (column := getattr(settings, role)) is not None}

    with open_workspace() as workspace:
        with blamed_on(source.log.name if isinstance(source, Source) else "the DataFrame"):
            table, twin = _open_log(source, settings, asked, workspace)
            if "item" not in asked and not settings.layout:
                refuse_matrix(table)
            columns = choose_columns(table, asked, ROLES if items else (*ROLES, "title"))
            events, account = read_events(table, columns, workspace, settings.dates)
        accounts, in_test_file = [account], None
        if test:
            test_events, test_account = _read_test(test, account, settings, workspace)
            events, in_test_file = with_test_events(events, test_events)
            accounts.append(test_account)
        titles = _find_titles(events, account, items, twin, workspace)

    log = sort_into_interactions(events, in_test_file)
    log = replace(log, titles=told_apart(titles.titles, events.items.texts), genres=titles.genres)
    left_out: Counter[str] = Counter()
    for read in accounts:
        left_out.update({reason: rows.count for reason, rows in read.left_out.items()})
    names = {role: column.name for role, column in account.columns.items() if role in ROLES}
    dataset = Dataset(name, fingerprint(log), dict(sorted(left_out.items())))
    return Loaded(log, dataset, Reading(names, account.weights, origin), tuple(accounts), titles)


def _open_log(
    source: "Source | DataFrame", settings: Settings, asked: dict[str, str], workspace: Workspace
) -> tuple[Table, Path | File | None]:
    """The log, and the file of titles that lies beside it or is packed with it."""
    if not isinstance(source, Source):
        return checked(frame_table(source, workspace)), None
    file, packed_twin = unpack(source.log, workspace)
    # MovieLens and KONECT publish tables, however few rows someone has kept.
    is_table = source.origin != "own" or file.name.startswith("out.")
    layout = settings.layout or ("table" if is_table else None)
    return open_table(file, workspace, layout, asked.values()), packed_twin or source.twin


def _read_test(path: Path, log: Account, settings: Settings, workspace: Workspace) -> tuple[Events, Account]:
    with blamed_on(path.name):
        names = [column.name for column in log.columns.values()]
        table = open_table(unpack(path, workspace)[0], workspace, "lists" if log.is_lists else "table", names)
        return read_events(table, _columns_as_in_log(table, log), workspace, settings.dates, log)


def _columns_as_in_log(test: Table, log: Account) -> Columns:
    """By the log's names where the test file has them, and by its positions where names cannot tell."""
    used = {role: log.columns[role] for role in (*log.roles, "title") if role in log.columns}
    is_named = all(best_named(test.header or (), side) for side in SIDES)
    asked = {}
    if test.header and log.header:
        asked = {
            role: column.name for role, column in used.items() if len(find_position(test, column.name)) == 1
        }
    elif test.width == log.width and not is_named:
        asked = {role: str(column.position + 1) for role, column in used.items()}
    return choose_columns(test, asked, list(used))


def _find_titles(
    events: Events, log: Account, items: Path | None, twin: Path | File | None, workspace: Workspace
) -> ItemTitles:
    """From --items, else from the twin file, else from the log's own column."""
    notes: tuple[str, ...] = ()
    if named := items or twin:
        try:
            with blamed_on(named.name):
                file, packed_twin = (named, None) if isinstance(named, File) else unpack(named, workspace)
                item_name = log.columns["item"].name
                table = open_table(packed_twin or file, workspace, "table", [item_name])
                return read_titles(table, events.items.texts, item_name, workspace)
        except InputError:
            if items:
                raise
            # No one asked for this file, so it cannot fail the build.
            notes = ("Titles were not taken from the file beside the log. Name it with --items to see why.",)
    own = (
        titles_in_log(events.items.codes, events.titles, log.columns["title"])
        if events.titles
        else ItemTitles()
    )
    return replace(own, notes=notes)
