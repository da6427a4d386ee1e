"""Functions of tables: the document's own, and CSV files."""

import re

from forensics import limits
from forensics.documents.tables import tables
from forensics.errors import ForensicsError
from forensics.messages import say
from forensics.rules.claims.cells import MARKS, make_rows, read_number
from forensics.rules.claims.context import Context
from forensics.rules.claims.csv_file import read_sheet
from forensics.rules.claims.failures import UndecidedError
from forensics.rules.claims.operators import columns_named
from forensics.rules.claims.showing import show
from forensics.rules.claims.values import Number, Row
from forensics.text import decode

_NUMERAL = re.compile(
    r"(?<![A-Za-z\d])(?<!\d\.)[-−]?"
    r"(?:0[xX][0-9a-fA-F]++|(?:\d++(?:,\d{3}(?!\d))*+(?:\.\d++)?|(?<!\.)\.\d++)(?:[eE][-+]?\d++)?(?: ?%)?)"
)
_VERSION = re.compile(r"\d\.\d++\.\d")


def table(context: Context, column: str, nth: int = 1) -> tuple[Row, ...]:
    document = context.document
    found = context.remember("tables", lambda: tables(document))
    having = [each for each in found if columns_named(column, tuple(cell.text for cell in each.header))]
    if not having:
        raise UndecidedError(say("the document has no table with a column {column}", column=show(column)))
    if not 1 <= nth <= len(having):
        raise UndecidedError(
            say("the document has only {n:table|tables} with a column {column}", n=len(having), column=show(column))
        )

    def read() -> tuple[Row, ...]:
        chosen = having[nth - 1]
        body = [(str(document.location(row[0].start)), [cell.text for cell in row]) for row in chosen.rows]
        return make_rows(context.budget, [cell.text for cell in chosen.header], body, (".",))

    return context.remember(("table", column, nth), read)


def csv(
    context: Context,
    path: str,
    *,
    header: int | None = None,
    footer: int | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    at: str | None = None,
) -> tuple[Row, ...]:
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '" \r\n'):
        raise ForensicsError("csv(): delimiter must be one character, and no quote, space or line end")
    if footer is not None and footer < 0:
        raise ForensicsError("csv(): footer counts the last rows to leave out, so it is 0 or more")
    if decimal not in (None, *MARKS):
        raise ForensicsError('csv(): decimal must be "." or ","')
    tree, found = context.file(path, at)

    def read() -> tuple[Row, ...]:
        content = tree.read(found)
        limits.require_within(len(content), limits.DOCUMENT_BYTES, f"bytes in {found}")
        text = decode(content, found, context.session.settings.for_path(found).encoding)
        sheet = read_sheet(text, found, delimiter, header, footer)
        return make_rows(context.budget, sheet.header, sheet.body, (decimal,) if decimal else sheet.points)

    return context.remember(("csv", tree, found, header, footer, delimiter, decimal), read)


def number(text: str | Number) -> Number:
    """The one number in a cell such as "~51" or "256 B"."""
    if not isinstance(text, str):
        return text
    numerals = _NUMERAL.findall(text.replace("％", "%"))
    value = read_number(numerals[0], ".") if len(numerals) == 1 and not _VERSION.search(text) else None
    if value is None:
        raise UndecidedError(say("{text} does not hold exactly one number", text=show(text)))
    return value


FUNCTIONS = {"table": table, "csv": csv, "number": number}
