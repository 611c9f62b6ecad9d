"""A position of a finished round, to analyse or to try again."""

from urllib.parse import urlencode

from rummy5000.bots import LEVELS
from rummy5000.coach.rounds import rewound
from rummy5000.engine.core.moves import Move
from rummy5000.engine.players import name_key
from rummy5000.engine.view import View
from rummy5000.learn.replay.game import Studied
from rummy5000.records.game_file import replay
from rummy5000.table.model.names import MAX_NAME
from rummy5000.table.model.setup import Practice, Seat, Settings, Setup

STAND_IN = "medium"


def decision_at(game: Studied, number: int, move: int) -> tuple[View, list[Move]]:
    """The mover's view after so many moves, and what they played: a pickup, or else their plays.

    At the end of a round, it is the last move's.
    """
    [whole] = replay(game.round_numbered(number)).rounds
    round_ = rewound(whole, max(0, min(move, len(whole.moves) - 1)))
    view, played = round_.view(round_.to_move), []
    for seat, made in whole.moves[len(round_.moves) :]:
        round_.play(made)
        played.append(made)
        if view.phase != "play" or round_.to_move != seat or made.kind == "discard":
            break
    return view, played


def practice_table(game: Studied, number: int, move: int, visitor: str) -> Setup | None:
    """The same cards after so many moves, with bots in the other seats; None once it is over."""
    single = game.round_numbered(number)
    [round_] = replay(single).rounds
    movers = [*(seat for seat, _ in round_.moves), round_.to_move]
    if move >= len(movers) or (own := movers[move]) is None:
        return None

    names = [player.name[:MAX_NAME] for player in single.players]
    if len(set(map(name_key, names))) < len(names):  # a file may repeat a name; a table may not
        names = [f"{name[: MAX_NAME - 2]} {seat + 1}" for seat, name in enumerate(names)]
    seats = [
        Seat(name, bot=player.bot if player.bot in LEVELS else STAND_IN)
        for name, player in zip(names, single.players, strict=True)
    ]
    seats[own] = Seat(names[own], visitor)
    return Setup(
        seats=tuple(seats),
        rules=game.rounds[1].rules,
        settings=Settings(calls="relaxed"),
        first_dealer=round_.dealer,
        carried=tuple(zip(names, round_.totals, strict=True)),
        decks=(round_.deck,),
        kind=Practice(
            moves=tuple(str(made) for _, made in round_.moves[:move]),
            back=f"{game.link}/review?{urlencode({'seat': own})}",
            round=number,
            scores=tuple(round_.scores()) if round_.over else None,
        ),
    )
