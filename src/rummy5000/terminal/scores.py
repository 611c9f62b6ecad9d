"""Shows a round's score, card by card, and the race to the target."""

from collections.abc import Sequence

from rich.text import Text

from rummy5000 import Round, Rules
from rummy5000.engine.rules.house_rules import describe_length
from rummy5000.records.game_file import Replay
from rummy5000.terminal.screen import Screen, padded
from rummy5000.terminal.wording import short

_BAR = 40


def show_round_score(screen: Screen, round_: Round, names: Sequence[str]) -> None:
    view = round_.view(None)
    ending = "the stock ran out" if view.went_out is None else f"{names[view.went_out]} went out"
    screen.heading(f"Round {round_.number} is over: {ending}")

    def item(label: str, points: int, cards: Sequence[str], words: str = "") -> None:
        faces = [screen.card(card, view.is_wild(card)) for card in cards]
        amount = f"{points:+,}" if points else ""
        if screen.plain:
            what = words or ", ".join(face.plain for face in faces) or "nothing"
            screen.say(f"{label}: {what}{amount and ', '}{amount}.")
        else:
            lead = Text.assemble((f"  {label:<8}", "dim"), f"{amount:>6}  ")
            screen.flow(lead, faces or [Text(words or "nothing", "dim")])

    for name, seat in zip(names, round_.result(), strict=True):
        screen.say(f"{name}: {seat.score:,}", "bold")
        item("Melded", seat.table_points, [laid.card for laid in seat.table])
        if seat.bonus:
            item("Bonus", seat.bonus, (), "the cards left in the other hands")
        if seat.hand:
            item("In hand", -seat.penalty, seat.hand)


def show_race(screen: Screen, totals: Sequence[int], names: Sequence[str], rules: Rules) -> None:
    screen.show()
    screen.say(f"The race {describe_length(rules)}", "bold")
    full = max(rules.target, *totals)
    length = max(5, min(_BAR, screen.width - 32))
    for seat in sorted(range(len(names)), key=lambda seat: -totals[seat]):
        if screen.plain:
            screen.say(f"{names[seat]}: {totals[seat]:,}.")
            continue
        filled = max(0, totals[seat]) * length // full
        screen.show(
            Text.assemble(
                padded(Text(f"  {short(names[seat], 18)}"), 20),
                f"{totals[seat]:>8,}  ",
                ("━" * filled, "green"),
                ("·" * (length - filled), "dim"),
            )
        )


def show_result(screen: Screen, game: Replay) -> None:
    if game.winner is None:
        screen.heading("The players agreed to finish, with the lead shared")
    else:
        winner = game.record.players[game.winner].name
        screen.heading(f"{winner} won the game, with {game.totals[game.winner]:,}")
