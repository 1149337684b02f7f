"""CSV files that a spreadsheet opens safely."""

import csv
from collections.abc import Iterable, Sequence
from itertools import chain

from django.http import HttpResponse


def as_text(name: str) -> str:
    """With an apostrophe before whatever a spreadsheet could take for a formula, a number, a date or a truth value.

    In many countries a spreadsheet splits at semicolons, so each part between those is treated as a cell.
    """

    def cell(text: str) -> str:
        is_words = text[:1].isalpha() and not any(map(str.isnumeric, text)) and text.lower() not in ("true", "false")
        return text if is_words or not text else f"'{text}"

    return ";".join(map(cell, name.split(";")))


def csv_file(name: str, heading: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    # Without the byte-order mark, Excel misreads Urdu and Hindi names.
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{name}.csv"'
    csv.writer(response).writerows(chain([heading], rows))
    return response
