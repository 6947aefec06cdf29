"""A program that pickles a workbook's sheets to its output: `sheets.py WORKBOOK MOST_BYTES`.

It runs apart from recgraph because calamine takes memory for every empty cell up to the last full one, and
may panic or abort.
"""

import os
import pickle
import sys
import threading
import time

import psutil
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def _exit_past(most_bytes: int) -> None:
    while psutil.Process().memory_info().rss < most_bytes:
        time.sleep(0.01)
    print(f"it needs more than {most_bytes // 10**6:,} MB of memory", file=sys.stderr, flush=True)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_exit_past, args=[int(sys.argv[2])], daemon=True).start()
    with open(sys.argv[1], "rb") as stream, CalamineWorkbook.from_filelike(stream) as book:  # noqa: PTH123
        sheets = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }
    pickle.dump({name: rows for name, rows in sheets.items() if rows}, sys.stdout.buffer)
