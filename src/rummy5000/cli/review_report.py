"""A whole game's findings, as `rummy5000 review` prints them."""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rummy5000.learn.review.findings import Findings, Mistake
from rummy5000.records.game_file import Player
from rummy5000.records.text import printable

COSTLIEST = 3


class Review:
    def __init__(self, players: Sequence[Player]) -> None:
        self._players = players
        self._found: list[dict[int, Findings]] = [{} for _ in players]  # by seat, then round

    def add(self, number: int, seat: int, findings: Findings) -> None:
        self._found[seat][number] = findings

    def as_json(self) -> dict[str, Any]:
        seats = range(len(self._players))
        mistakes = [
            {
                "seat": seat,
                "round": number,
                "move": mistake.at + 1,
                "cost": mistake.cost,
                "error": mistake.error,
                "played": [str(move) for move in mistake.played.moves],
                "better": [str(move) for move in mistake.better.moves],
                "kind": mistake.fault,
                "title": str(mistake.title),
                "reason": str(mistake.reason),
            }
            for seat in seats
            for number, mistake in self._mistakes(seat)
        ]
        return {
            "players": [{"name": player.name, "bot": player.bot} for player in self._players],
            "lost": [self._lost(seat) for seat in seats],
            "decisions": [self._decisions(seat) for seat in seats],
            "luck": [
                {"received": received, "expected": round(expected, 2)}
                for received, expected in map(self._prizes, seats)
            ],
            "results": [self._result(seat) for seat in seats],
            "mistakes": sorted(mistakes, key=lambda mistake: -mistake["cost"]),
        }

    def as_text(self) -> Iterator[RenderableType]:
        names = [printable(player.name) for player in self._players]
        table = Table(box=box.SIMPLE, show_edge=False, pad_edge=False)
        table.add_column("Player", overflow="fold")
        for heading in (
            "Points given away",
            "Mistakes",
            "Lead",
            "By the cards",
            "By everyone's play",
        ):
            table.add_column(heading, justify="right")
        for seat, name in enumerate(names):
            table.add_row(
                Text(name),
                f"{self._lost(seat):,}",
                f"{len(self._mistakes(seat))} of {self._decisions(seat)}",
                *(f"{points:+,}" for points in self._result(seat).values()),
            )
        yield table
        yield Text("\nA lead is over the others' average score, in the finished rounds.", "dim")
        for seat, name in enumerate(names):
            mistakes = self._mistakes(seat)
            heading = "costliest decisions" if mistakes else "no mistakes found"
            yield Text(f"\n{name}: {heading}", "bold")
            for number, mistake in mistakes[:COSTLIEST]:
                yield Padding(_told(number, mistake), (1, 0, 0, 2), expand=False)

    def _lost(self, seat: int) -> int:
        return sum(findings.lost for findings in self._found[seat].values())

    def _decisions(self, seat: int) -> int:
        return sum(findings.decisions for findings in self._found[seat].values())

    def _result(self, seat: int) -> dict[str, int]:
        found = self._found[seat].values()
        lead, cards = round(fsum(f.lead for f in found)), round(fsum(f.luck for f in found))
        return {"lead": lead, "cards": cards, "play": lead - cards}

    def _prizes(self, seat: int) -> tuple[int, float]:
        rounds = [findings.prizes for _, findings in sorted(self._found[seat].items())]
        return sum(luck.received for luck in rounds), sum(luck.expected for luck in rounds)

    def _mistakes(self, seat: int) -> list[tuple[int, Mistake]]:
        """Each with its round's number, the costliest first."""
        found = [(n, m) for n, findings in self._found[seat].items() for m in findings.mistakes]
        return sorted(found, key=lambda each: (-each[1].cost, each[0], each[1].at))


def _told(number: int, mistake: Mistake) -> Table:
    lines = Table.grid(padding=(0, 2))
    lines.add_column(style="dim", no_wrap=True)
    where = f"{mistake.title} (round {number}, move {mistake.at + 1})"
    lines.add_row(f"-{mistake.cost}", Text(where, "bold"))
    wilds = f"(wild: {' '.join(mistake.wild_ranks) or 'jokers'})"
    lines.add_row("Hand", f"{' '.join(mistake.hand) or 'no cards'}  {wilds}")
    lines.add_row("Played", str(mistake.played.words))
    lines.add_row("Better", str(mistake.better.words))
    lines.add_row("Why", str(mistake.reason))
    return lines
