"""CSV and xlsx files in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

Row = Sequence[str | int | float | None]

# Where a spreadsheet could start a formula: at the start of a cell, or of what is a cell in a semicolon locale.
FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_csv(rows: Iterable[Row]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles Chinese names."""
    out = io.StringIO()
    for row in rows:
        csv.writer(out).writerow(FORMULA.sub(r"\1'", NOT_XML.sub("", c)) if isinstance(c, str) else c for c in row)
    return out.getvalue().encode("utf-8-sig")


def to_xlsx(sheets: Mapping[str, Sequence[Row]]) -> bytes:
    # openpyxl loads NumPy, which every process would otherwise hold from its start.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column, NOT_XML.sub("", value) if isinstance(value, str) else value)
                if isinstance(value, str):
                    # openpyxl takes a leading = for a formula. The quote prefix keeps it text when it is edited.
                    cell.data_type = "s"
                    cell.quotePrefix = bool(FORMULA.match(value))
                if number == 1:
                    cell.font = Font(bold=True)
                    sheet.column_dimensions[get_column_letter(column)].width = 18
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
