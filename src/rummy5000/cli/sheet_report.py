"""Says how a sheet was read, so that no number on it is left out without a word."""

from rummy5000.records.score_sheet.cells import has_digits
from rummy5000.records.score_sheet.headings import Role
from rummy5000.records.score_sheet.layout.model import Layout, place
from rummy5000.words import listed


def account_of(layout: Layout) -> list[str]:
    names = f"{'column' if layout.across else 'row'} {layout.address(layout.header)}"
    account = [
        "Each score has a row of its own, and each name was given a column."
        if layout.names_at == "each"
        else f"The names are in {names}.",
        "Each number is a running total, and a round's score is what it adds."
        if layout.running
        else "Each number is one round's score.",
    ]
    if layout.rounds and layout.rounds[0][0].number > layout.rounds[-1][0].number:
        account.append("The newest round comes first.")
    notes = [str(row.number) for row in layout.titles if has_digits("".join(row.cells.values()))]
    notes += [
        layout.address(row)
        for row in layout.rows_of(Role.NOTE)
        if has_digits("".join(row.cells.values()))
    ]
    notes += [
        layout.address(column)
        for column in layout.columns_of(Role.NOTE)
        if any(has_digits(row.cells.get(column, "")) for row, _ in layout.rounds)
    ]
    for what, addresses in {
        "Round numbers": map(layout.address, layout.columns_of(Role.COUNTER)),
        "Running totals, not added": map(layout.address, layout.columns_of(Role.RUNNING)),
        "Totals brought from elsewhere": map(layout.address, layout.rows_of(Role.START)),
        "Totals, checked and not added": map(
            layout.address, layout.rows_of(Role.SUBTOTAL, Role.TOTAL)
        ),
        "Notes, whose numbers are not counted": notes,
    }.items():
        if places := list(map(place, addresses)):
            account.append(f"{what}: {listed(places)}.")
    return account
