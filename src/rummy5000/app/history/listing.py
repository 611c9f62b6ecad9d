"""A visitor's tables and scorepads, as the first page and the history list them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from rummy5000.app.games.summary import Summary
from rummy5000.app.host import Host
from rummy5000.learn.daily import day_at
from rummy5000.ports.logs import OneOrMore
from rummy5000.ports.people import Person
from rummy5000.table.holders import departure_of, rounds_before
from rummy5000.table.model.names import shown_name
from rummy5000.words import Message, Text, listed, t, tn

MINUTE, HOUR, DAY = 60, 3600, 86400
# For a room's lists, in which every member reads the same names.
NOBODY = Person(("",), "")


@dataclass(frozen=True)
class ListedPlayer:
    seat: int
    name: Text
    total: int
    won: bool


class ListedGame:
    """`players` has the leader first, and `rounds` counts those that are finished."""

    # Which rounds were the visitor's, if not all. Someone `removed` cannot open the table.
    part: Message | None = None
    removed = False

    def __init__(self, game: Summary, me: Person, now: float) -> None:
        names = game.names if game.on_paper else [shown_name(name) for name in game.names]
        own = [] if game.on_paper else game.seats_of(me)
        everyone = {*game.visitors, *(each.holder.visitor for each in game.former), game.owner}
        self.id = game.id
        self.link = game.link
        self.on_paper = game.on_paper
        self.shared = game.friends
        self.yours_alone = not game.on_paper and everyone <= {None, *me.ids}
        self.title = t("Daily deal") if game.day else title(names, own, game)
        self.names = listed(names)
        self.players = [
            ListedPlayer(seat, name, total, won=seat == game.winner)
            for seat, (name, total) in enumerate(zip(names, game.totals, strict=False))
        ]
        self.players.sort(key=lambda player: -player.total)
        self.standing = standing(game, self.players, own)
        self.rounds = len(game.scores)
        self.target = game.target
        self.finished = game.closed
        self.begun = datetime.fromtimestamp(game.begun, UTC).isoformat(timespec="seconds")
        self.when = ago(now - game.updated)
        # Deleting today's daily deal would make room for a second attempt.
        self.is_todays_deal = game.day == day_at(now).isoformat()

    @property
    def finish_line(self) -> int:
        """A game that ended short of its target is measured against its winner."""
        return max([1 if self.finished else self.target, *(p.total for p in self.players)])


async def latest_legs(host: Host, lists: OneOrMore, games: Sequence[Summary]) -> list[Summary]:
    """A game that has moved is listed once, where it went on, if that is on these lists too."""
    return [g for g in games if not (g.next_leg and await host.logs.is_member(g.next_leg, lists))]


def listed_game(game: Summary, me: Person, now: float) -> ListedGame:
    """Someone who was removed from a table has the game as it stood after their last round."""
    holders = [each.holder.visitor for each in game.former]
    left = departure_of(me.id_in(game.visitors, holders), game.seats, game.former)
    row = ListedGame(game.after_round(left.rounds) if left else game, me, now)
    if left:
        row.standing = t("You left after round {number}", number=left.rounds)
        row.finished = row.removed = True
        missed = rounds_before((f for f in game.former if f.rounds < left.rounds), left.seat)
    else:
        missed = min((rounds_before(game.former, seat) for seat in game.seats_of(me)), default=0)
    row.part = t("You played from round {number}", number=missed + 1) if missed else None
    return row


def title(names: Sequence[Text], own: list[int], game: Summary) -> Message:
    """On a scorepad no seat is your own, and on a shared device several are."""
    if len(own) > 1 and not game.friends:
        return t("Pass and play: {names}", names=listed(names))
    others = [name for seat, name in enumerate(names) if seat not in own]
    if not others:
        return t("Your table for friends")
    if game.on_paper:
        return t("Real cards: {names}", names=listed(others))
    if game.friends:
        return t("With {names}", names=listed(others))
    return t("Against {names}", names=listed(others))


def standing(game: Summary, players: list[ListedPlayer], own: list[int]) -> Message:
    if game.status == "lobby":
        return t("Not dealt yet")
    if game.next_leg:
        return t("Carried on online") if game.on_paper else t("Carried on with real cards")
    first, second = players[:2]
    finished, rounds, you = game.closed, len(game.scores), own[0] if len(own) == 1 else None
    if game.turn is not None and game.turn not in own and not finished:
        name = shown_name(game.names[game.turn])
        return t("Round {number} · {name} to play", number=rounds + 1, name=name)
    if finished and not first.won and not rounds:
        return t("Ended with no score")
    if finished and not first.won:
        return t("A tie at {total}", total=first.total)
    if finished and first.seat == you:
        return t("You won with {total}", total=first.total)
    if finished:
        return t("{name} won with {total}", name=first.name, total=first.total)
    if first.total == second.total:
        return t("Round {number}", number=rounds + 1)
    if first.seat == you:
        return t("Round {number} · you lead", number=rounds + 1)
    return t("Round {number} · {name} leads", number=rounds + 1, name=first.name)


def ago(seconds: float) -> Message:
    """Spans rather than dates, which would need the visitor's time zone."""
    seconds = max(int(seconds), 0)
    if years := seconds // (365 * DAY):
        return tn("{count} year ago", "{count} years ago", years)
    if months := seconds // (30 * DAY):
        return tn("{count} month ago", "{count} months ago", months)
    if weeks := seconds // (7 * DAY):
        return tn("{count} week ago", "{count} weeks ago", weeks)
    if days := seconds // DAY:
        return tn("{count} day ago", "{count} days ago", days)
    if hours := seconds // HOUR:
        return tn("{count} hour ago", "{count} hours ago", hours)
    if minutes := seconds // MINUTE:
        return tn("{count} minute ago", "{count} minutes ago", minutes)
    return t("just now")
