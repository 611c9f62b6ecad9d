"""Reads a score sheet as the command does."""

from rummy5000.records.score_sheet.reader import (
    UnsettledSheet,
    choose_grid,
    one_game,
    read_games,
    rules_of,
)
from rummy5000.records.spreadsheets.formats import read_grids


def games_in(data, worksheet=None, **choices):
    grid = choose_grid(read_grids(data, choices.get("encoding")), worksheet)
    return read_games(grid, choices, rules_of(grid))


def read_sheet(data, worksheet=None, **choices):
    return one_game(games_in(data, worksheet, **choices), None).settled()


def read_saved_as(text, encoding):
    """A question on the spelling gets the true answer, which must be among those on offer."""
    try:
        return read_sheet(text.encode(encoding))
    except UnsettledSheet as asked:
        if asked.question.choice != "encoding":
            raise
        [answer] = [
            answer
            for answer, sheet in asked.outcomes.items()
            if all(name in text for name in sheet.names)
        ]
        return read_sheet(text.encode(encoding), encoding=answer)
