"""A visitor's tables and scorepads, as the first page and the history list them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, Protocol

from rummy5000.learn.daily import day_at
from rummy5000.table.holders import departure_of, holders_in, rounds_before
from rummy5000.table.model.names import shown_name
from rummy5000.table.new_table_form import PLAY_NOW
from rummy5000.table.summary import is_turn_of, read_holders
from rummy5000.words import Message, Text, listed, t, tn

KINDS = ("table", "scorepad")
GAMES_TO_RESUME = 3
GAMES_ON_A_PAGE = 20
MINUTE, HOUR, DAY = 60, 3600, 86400
KEPT_TODAY = t("Today’s daily deal can be deleted once the day has turned.")


class StoredGame(Protocol):
    """What is kept beside a game's log. Times are seconds since the epoch."""

    @property
    def id(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def owner(self) -> str: ...
    @property
    def finished(self) -> bool: ...
    @property
    def summary(self) -> Mapping[str, Any]: ...
    @property
    def created_at(self) -> float: ...
    @property
    def updated_at(self) -> float: ...


@dataclass(frozen=True)
class ListedPlayer:
    seat: int
    name: Text
    total: int
    won: bool


@dataclass(frozen=True)
class ListedGame:
    """`players` has the leader first, and `rounds` counts those that are finished."""

    link: str
    on_paper: bool
    shared: bool
    yours_alone: bool
    title: Message
    standing: Message
    players: list[ListedPlayer]
    rounds: int
    target: int
    finished: bool
    begun: str
    when: Message
    # Other people, or a slow game, wait for this visitor's turn.
    your_turn: bool
    # Which rounds were the visitor's, if not all. Someone `removed` cannot open the table.
    part: Message | None = None
    removed: bool = False
    # Deleting today's daily deal would make room for a second attempt.
    is_todays_deal: bool = False

    @property
    def finish_line(self) -> int:
        """A game that ended short of its target is measured against its winner."""
        return max([1 if self.finished else self.target, *(p.total for p in self.players)])


def first_page(games: Sequence[ListedGame], unread: int = 0) -> dict[str, Any]:
    """What first.html is handed. `unread` counts the unfinished games that are not in `games`."""
    unfinished = [game for game in games if not game.finished]
    unfinished.sort(key=lambda game: not game.your_turn)
    more = len(unfinished[GAMES_TO_RESUME:]) + unread
    shown = unfinished[:GAMES_TO_RESUME]
    waiting = [game for game in shown if game.your_turn]
    others = shown[len(waiting) :]
    return {"waiting": waiting, "games": others, "more": more, "usual_bots": PLAY_NOW.bot}


def page_numbers(page: int, games: int) -> tuple[int, int]:
    """This page's and the last one's. A page past the end is the last."""
    last_page = max(games - 1, 0) // GAMES_ON_A_PAGE + 1
    return min(page, last_page), last_page


def history_page(games: Sequence[ListedGame], page: int) -> dict[str, Any]:
    """What history.html is handed, from all of a visitor's games."""
    page, last_page = page_numbers(page, len(games))
    in_order = sorted(games, key=lambda game: game.finished)
    shown = in_order[(page - 1) * GAMES_ON_A_PAGE : page * GAMES_ON_A_PAGE]
    return one_history_page(shown, page, last_page)


def one_history_page(shown: Sequence[ListedGame], page: int, last_page: int) -> dict[str, Any]:
    return {
        "unfinished": [game for game in shown if not game.finished],
        "finished": [game for game in shown if game.finished],
        "page": page,
        "last_page": last_page,
    }


def list_games(
    stored: Iterable[StoredGame], visitor: str, now: float, related: Iterable[StoredGame] = ()
) -> list[ListedGame]:
    """Other kinds of log, such as lessons, are left out. A game that moved is listed once.

    `related` are not listed, but may be where one of these games went on.
    """
    games = {game.id: game for game in stored if game.kind in KINDS}
    known = {game.id: game for game in related} | games
    left = {earlier for game in known.values() for earlier in left_behind(game, known)}
    return [listed_game(game, visitor, now) for game in games.values() if game.id not in left]


def left_behind(pad: StoredGame, games: Mapping[str, StoredGame]) -> Iterator[str]:
    """A scorepad that moved to a table, and a table that has scored nothing since it moved here."""
    if pad.summary.get("table") in games:
        yield pad.id
    table = games.get(pad.summary.get("from_table", ""))
    if table and not table.finished and table.summary["totals"] == pad.summary["start"]:
        yield table.id


def listed_game(game: StoredGame, visitor: str, now: float) -> ListedGame:
    """Someone who was removed from a table has the game as it stood after their last round."""
    summary = game.summary
    if "former" not in summary:
        return listing(game, summary, visitor, now)
    seats, former = read_holders(summary)
    if left := departure_of(visitor, seats, former):
        then = listing(game, summary_until(left.rounds, summary), visitor, now)
        first = 1 + rounds_before((one for one in former if one.rounds < left.rounds), left.seat)
        part = t("You played from round {number}", number=first) if first > 1 else None
        how = t("You left after round {number}", number=left.rounds)
        return replace(then, standing=how, part=part, finished=True, removed=True)
    missed = [rounds_before(former, n) for n, seat in enumerate(seats) if seat.visitor == visitor]
    first = 1 + min(missed, default=0)
    part = t("You played from round {number}", number=first) if first > 1 else None
    now_listed = listing(game, summary, visitor, now)
    shared = any(one.holder.visitor not in (None, visitor) for one in former)
    return replace(now_listed, part=part, yours_alone=now_listed.yours_alone and not shared)


def summary_until(rounds: int, summary: Mapping[str, Any]) -> dict[str, Any]:
    holders, later = holders_in(rounds, *read_holders(summary)), summary["scores"][rounds:]
    totals = summary["totals"]
    return {
        **summary,
        "names": [holder.name for holder in holders],
        "visitors": [holder.visitor for holder in holders],
        "scores": summary["scores"][:rounds],
        "totals": [total - sum(row[seat] for row in later) for seat, total in enumerate(totals)],
        "winner": None,
    }


def listing(game: StoredGame, summary: Mapping[str, Any], visitor: str, now: float) -> ListedGame:
    on_paper = game.kind == "scorepad"
    names = summary["names"] if on_paper else [shown_name(name) for name in summary["names"]]
    own = [seat for seat, holder in enumerate(summary.get("visitors", ())) if holder == visitor]
    you = own[0] if len(own) == 1 else None
    rounds = len(summary["scores"])
    players = [
        ListedPlayer(seat, name, total, won=seat == summary["winner"])
        for seat, (name, total) in enumerate(zip(names, summary["totals"], strict=False))
    ]
    day = summary.get("daily")
    players.sort(key=lambda player: -player.total)
    if summary.get("status") == "lobby":
        how_it_stands = t("Not dealt yet")
    elif summary.get("table"):
        how_it_stands = t("Carried on online")
    else:
        how_it_stands = standing(players, rounds, game.finished, you)
    return ListedGame(
        link=f"/scorepad/{game.id}" if on_paper else f"/t/{game.id}",
        on_paper=on_paper,
        shared=summary.get("friends", False),
        yours_alone=not on_paper
        and game.owner == visitor
        and summary["bots"].count(None) == len(own),
        title=t("Daily deal") if day else title(names, own, summary.get("friends", False)),
        standing=how_it_stands,
        players=players,
        rounds=rounds,
        target=summary["target"],
        finished=game.finished,
        begun=datetime.fromtimestamp(game.created_at, UTC).isoformat(timespec="seconds"),
        when=ago(now - game.updated_at),
        your_turn=is_turn_of(summary, visitor) and (summary["friends"] or summary["slow"]),
        is_todays_deal=day == day_at(now).isoformat(),
    )


def title(names: Sequence[Text], own: list[int], friends: bool) -> Message:
    """On a scorepad no seat is your own, and on a shared device several are."""
    if len(own) > 1 and not friends:
        return t("Pass and play: {names}", names=listed(names))
    others = [name for seat, name in enumerate(names) if seat not in own]
    if not others:
        return t("Your table for friends")
    if not own:
        return t("Real cards: {names}", names=listed(others))
    if friends:
        return t("With {names}", names=listed(others))
    return t("Against {names}", names=listed(others))


def standing(players: list[ListedPlayer], rounds: int, finished: bool, you: int | None) -> Message:
    first, second = players[:2]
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
