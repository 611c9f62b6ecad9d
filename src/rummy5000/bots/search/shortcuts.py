"""A turn without its idle steals, which a beam search makes because they cost it nothing."""

from collections.abc import Iterator

from rummy5000.bots.search.planner import Judge, Line, best_first
from rummy5000.engine.core import moves
from rummy5000.engine.core.legal import legal_moves

# What a move must gain, in points, to be worth a watcher's time.
MOVE_COST = 0.5


def worth(line: Line) -> float:
    return line.value - MOVE_COST * len(line.moves)


def shortened(start: Line, turn: Line, judge: Judge) -> Line:
    """The shortest turn that is worth as much as this one, which began at `start`."""
    while others := list(_without_a_steal(start, turn.moves[len(start.moves) :])):
        judge(others)
        best = best_first(others)[0]
        if worth(best) < worth(turn):
            break
        turn = best
    return turn


def _without_a_steal(start: Line, played: list[int]) -> Iterator[Line]:
    wilds = start.position.terms.wilds
    for at, steal in enumerate(played):
        if moves.kind_of(steal) == moves.STEAL:
            before, after = played[:at], played[at + 1 :]
            ways = (
                *_laid_off(before, steal, after, wilds),
                *_put_first(before, steal, after, wilds),
            )
            yield from filter(None, (_whole_turn(start, way) for way in ways))


def _laid_off(before: list[int], steal: int, after: list[int], wilds: int) -> Iterator[list[int]]:
    """The thief is laid off, in place of stealing with it and laying the wild."""
    for at, move in enumerate(after):
        if moves.kind_of(move) == moves.LAY and wilds >> moves.card_of(move) & 1:
            for end in (moves.ON_SET, moves.LOW, moves.HIGH):
                lay = moves.lay(moves.card_of(steal), moves.index_of(steal), end)
                yield [*before, lay, *after[:at], *after[at + 1 :]]


def _put_first(before: list[int], steal: int, after: list[int], wilds: int) -> Iterator[list[int]]:
    """The thief goes down at the start, in place of a wild that it would steal back."""
    for at, move in enumerate(before):
        cards = moves.cards_of(move)
        for place in (place for place, card in enumerate(cards) if wilds >> card & 1):
            new = [*cards[:place], moves.card_of(steal), *cards[place + 1 :]]
            if moves.kind_of(move) == moves.MELD:
                direct = moves.meld(moves.shape_of(move), new[0], new[1], new[2], wilds)
            else:
                direct = moves.lay(new[0], moves.index_of(move), moves.spot_of(move))
            yield [*before[:at], direct, *before[at + 1 :], *after]


def _whole_turn(line: Line, played: list[int]) -> Line | None:
    """Each move is made as the engine lists it, which may be with another of the hand's wilds."""
    wilds = line.position.terms.wilds
    for move in played:
        wanted = _gist(move, wilds)
        listed = (each for each in legal_moves(line.position) if _gist(each, wilds) == wanted)
        if line.finished() or (found := next(listed, None)) is None:
            return None
        line = line.then(found)
    return line if line.finished() else None


def _gist(move: int, wilds: int) -> tuple[object, ...]:
    """All of a move but which wilds it uses."""
    kind = moves.kind_of(move)
    naturals = sorted(card for card in moves.cards_of(move) if not wilds >> card & 1)
    if kind == moves.MELD:
        return kind, naturals, moves.shape_of(move)
    return kind, naturals, moves.index_of(move), moves.spot_of(move)
