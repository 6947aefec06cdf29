"""A program that prints a workbook's sheets as JSON: `sheets.py WORKBOOK MOST_BYTES`.

It runs apart from recgraph because calamine takes memory for every empty cell up to the last full one, and
may panic or abort.
"""

import gc
import os
import sys
import threading
import time
from datetime import timedelta
from pathlib import Path

import msgspec
import psutil
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def _exit_past(most_bytes: int) -> None:
    while psutil.Process().memory_info().rss < most_bytes:
        time.sleep(0.01)
    print(f"it needs more than {most_bytes // 10**6:,} MB of memory", file=sys.stderr, flush=True)
    os._exit(1)


if __name__ == "__main__":
    gc.disable()  # it would search the rows again and again, and free nothing
    threading.Thread(target=_exit_past, args=[int(sys.argv[2])], daemon=True).start()
    with Path(sys.argv[1]).open("rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
        sheets = (
            book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        )
        found = {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in sheets if sheet.height}
    for row in (row for rows in found.values() for row in rows if timedelta in map(type, row)):
        row[:] = [str(cell) if type(cell) is timedelta else cell for cell in row]  # 0:01:00, and not PT60S
    with sys.stdout.buffer as output:
        output.write(msgspec.json.encode(found))
    os._exit(0)  # freeing every cell first could take a fifth of the time
