"""A person's games, each with the points given away and the rating that it was played at."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rummy5000.learn.rating.ladder import Losses, rating_by_losses
from rummy5000.learn.replay.game import Rounds, Studied
from rummy5000.learn.review.faults import FAULTS
from rummy5000.learn.review.findings import Findings, Mistake
from rummy5000.table.model.names import shown_name
from rummy5000.words import listed, t

MOST_GAMES = 20
MOST_ROUNDS = 30  # of each game, from its end


def latest_rounds(game: Studied) -> Rounds:
    return dict(game.own_rounds()[-MOST_ROUNDS:])


@dataclass
class Progress:
    """Games are added latest first, each with the findings for the person's seat, by round."""

    _games: list[dict[str, Any]] = field(default_factory=list)
    _mistakes: list[tuple[str, Mistake]] = field(default_factory=list)  # each with its address

    def add(
        self, game: Studied, found: Iterable[tuple[int, Findings]], losses: Iterable[Losses]
    ) -> None:
        """Rounds with no decision of the person's own, such as a stand-in's, are left out."""
        played = {number: findings for number, findings in found if findings.decisions}
        if not played:
            return
        others = (shown_name(p.name) for seat, p in enumerate(game.players) if seat != game.you)
        self._games.append(
            {
                "title": t("Against {names}", names=listed(others)),
                "link": f"{game.link}/review",
                "rounds": len(played),
                "lost": sum(findings.lost for findings in played.values()),
                "rating": round(rating_by_losses(losses)),
            }
        )
        self._mistakes += [
            (f"{game.link}/review?round={number}", mistake)
            for number, findings in sorted(played.items())
            for mistake in findings.mistakes
        ]

    def as_json(self) -> dict[str, Any]:
        """The games oldest first."""
        return {"games": self._games[::-1], "commonest": _commonest(self._mistakes)}


def _commonest(mistakes: Sequence[tuple[str, Mistake]]) -> dict[str, Any] | None:
    named = Counter(mistake.fault for _, mistake in mistakes if mistake.fault != "other")
    if not named:
        return None
    [(fault, times)] = named.most_common(1)
    alike = [(link, mistake) for link, mistake in mistakes if mistake.fault == fault]
    return {
        "title": FAULTS[fault].title,
        "theme": FAULTS[fault].theme,
        "times": times,
        "cost": sum(mistake.cost for _, mistake in alike),
        "costliest": max(alike, key=lambda each: each[1].cost)[0],
    }
