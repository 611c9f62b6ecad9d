"""Says how a sheet was read, so that no number on it is left out without a word."""

from rummy5000.records.score_sheet.cells import has_digits
from rummy5000.records.score_sheet.headings import Role
from rummy5000.records.score_sheet.layout.model import Layout, place
from rummy5000.words import Message, listed, t


def account_of(layout: Layout) -> list[Message]:
    columns = {role: list(map(layout.column_address, layout.columns_of(role))) for role in Role}
    sums = [layout.row_address(row) for row in layout.rows_of(Role.SUBTOTAL, Role.TOTAL)]
    start = [layout.row_address(row) for row in layout.rows_of(Role.START)]
    counted = layout.rows_of(Role.ROUND, Role.START)
    notes = [str(row.number) for row in layout.titles if any(map(has_digits, row.cells.values()))]
    notes += [
        layout.row_address(row)
        for row in layout.rows_of(Role.NOTE)
        if any(map(has_digits, row.cells.values()))
    ]
    notes += [
        layout.column_address(column)
        for column in layout.columns_of(Role.NOTE)
        if any(has_digits(row.cells.get(column, "")) for row in counted)
    ]
    names = layout.row_address(layout.header)
    account = [
        t("The names are in column {column}.", column=names)
        if layout.across
        else t("The names are in row {row}.", row=names),
        t("Each number is a running total, and a round's score is what it adds.")
        if layout.running
        else t("Each number is one round's score."),
    ]
    if layout.newest_first:
        account.append(t("The newest round comes first."))
    if found := columns[Role.COUNTER]:
        account.append(t("Round numbers: {places}.", places=_places(found)))
    if found := columns[Role.RUNNING]:
        account.append(t("Running totals, not added: {places}.", places=_places(found)))
    if start:
        account.append(t("Totals brought from elsewhere: {places}.", places=_places(start)))
    if sums:
        account.append(t("Totals, checked and not added: {places}.", places=_places(sums)))
    if notes:
        account.append(t("Notes, whose numbers are not counted: {places}.", places=_places(notes)))
    return account


def _places(addresses: list[str]) -> Message:
    return listed(map(place, addresses))
