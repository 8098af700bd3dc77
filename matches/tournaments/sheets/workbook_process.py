"""Prints the visible sheets of the workbook on standard input, as JSON.

It is a process of its own because calamine builds a dense grid: two cells far apart, in a file of a few kilobytes, ask
for gigabytes, and Rust ends the process that is refused them.
"""

import datetime
import io
import json
import os
import resource
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY = 400 * 1024 * 1024
MAX_CELLS = 500_000
DAMAGED, TOO_MANY_SHEETS, TOO_LARGE = 10, 11, 12


def text_of(value: object) -> str:
    if isinstance(value, datetime.timedelta):
        value = (datetime.datetime.min + abs(value)).time()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def main(max_sheets: int, max_rows: int, max_columns: int, max_cell: int) -> int:
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    if len(book.sheet_names) > max_sheets:
        return TOO_MANY_SHEETS
    sheets, room = [], MAX_CELLS
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        rows = []
        for values in book.get_sheet_by_name(about.name).to_python(skip_empty_area=False, nrows=max_rows):
            row = [text_of(value)[:max_cell] for value in values[:max_columns]]
            while row and not row[-1]:
                row.pop()
            rows.append(row)
            if (room := room - len(row) - sum(map(len, row)) // 10) < 0:
                return TOO_LARGE
        sheets.append((about.name, rows))
    json.dump(sheets, sys.stdout)
    return 0


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":  # macOS refuses this limit.
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        os.sched_setaffinity(0, range(os.cpu_count() or 1))  # A crowded web process keeps to one core, and needs it.
    try:
        sys.exit(main(*map(int, sys.argv[1:])))
    except Exception as error:
        sys.exit(TOO_LARGE if isinstance(error, MemoryError) or "limit exceeded" in str(error) else DAMAGED)
