"""New weights take the place of old ones only by beating them in the arena."""

from pathlib import Path

from rummy5000.arena import Entrant, Estimate, Match, play_locally, standings

TABLE_SIZES = (2, 4)
PATIENT = 600.0  # seconds for a move, so that a busy machine forfeits nothing


def trial(
    new: Path, old: Path, rounds: int, seed: int, workers: int | None, scheduler: str | None
) -> dict[int, Estimate]:
    """The new weights' margin at each size of table, with the old ones in every other seat."""
    challenger, holder = (
        Entrant(name, "expert", {"weights": str(path.resolve())})
        for name, path in (("new", new), ("old", old))
    )
    margins = {}
    for players in TABLE_SIZES:
        entrants = (challenger, *[holder] * (players - 1))
        match = Match(entrants, rounds, seed, max_rounds=1, move_seconds=PATIENT)
        if scheduler:
            from rummy5000.arena.cluster import play_on_cluster

            results = list(play_on_cluster(match, scheduler))
        else:
            results = list(play_locally(match, workers))
        # A worker that cannot read the weights forfeits, which says nothing of their strength.
        if forfeit := next((result.forfeit for result in results if result.forfeit), None):
            raise ValueError(f"The trial broke off: the expert {forfeit.detail}")
        margins[players] = standings(match, results)[0].margin
    return margins


def wins(margins: dict[int, Estimate]) -> bool:
    return all(margin.value > 0 for margin in margins.values())
