"""The protocol's state for each visitor: what is public, and what only their seat knows."""

from typing import cast

from rummy5000.engine import choices
from rummy5000.engine.core.moves import Move
from rummy5000.engine.groups import playable_cards, ready_groups
from rummy5000.engine.round import hand_of
from rummy5000.engine.view import MeldView, View
from rummy5000.protocol import state as wire
from rummy5000.protocol.messages import TableEvent
from rummy5000.table import timing
from rummy5000.table.decide import calls, consent, dealing, seating, turns
from rummy5000.table.model.changing import differ_only_in_play
from rummy5000.table.model.state import Happening, Moment, Play, Request, Table
from rummy5000.table.present import prompts, sections
from rummy5000.table.present.cover import Look, cover, is_covered, last_turn, seat_in_front
from rummy5000.table.tutor import Tutor
from rummy5000.words import Text


class Scene:
    """A table at one moment. What everyone sees is built once, and shared."""

    def __init__(
        self,
        table: Table,
        moment: Moment,
        table_id: str,
        code: str | None,
        trouble: Text | None,
        tutor: Tutor,
        before: "Scene | None" = None,
    ) -> None:
        self._guide = tutor.guide(table.setup.kind)
        self.table = table
        watchers = len(moment.present - table.visitors - table.banned)
        self.moment = moment = table.attended(moment)
        self._result = sections.result(table)
        timer = timing.turn_timer(table, moment)
        # Most scenes follow a move within a round, which leaves these parts as they were.
        alike = before if before and before._differs_only_in_play(table, moment) else None
        was = alike._public if alike else None
        talk = alike._messages if alike else sections.messages(table)
        self._messages: list[wire.TableMessage] = talk
        self._public: wire.Public = {
            "table": was["table"] if was else sections.about(table, table_id, code),
            "settings": was["settings"] if was else sections.settings(table.settings, table.calls),
            "rules": was["rules"] if was else sections.rules(table.rules, table.rules_name),
            "phase": table.phase,
            "at": table.position,
            "seats": was["seats"] if was else sections.seats(table, moment),
            "watchers": watchers,
            "round": (
                before._public["round"]
                if before and _same_deal(before.table, table)
                else sections.round_(table)
            ),
            "board": sections.board(table),
            "melds": (
                before._public["melds"]
                if before and _melds(before.table) == _melds(table)
                else [sections.meld(meld) for meld in _melds(table)]
            ),
            "sheet": was["sheet"] if was else sections.sheet(table),
            "clock": {"ends": timer.ends, "ms": timer.ms} if timer else None,
            "turn_ends": timing.slow_turn_ends(table, moment),
            "waiting": sections.waiting(table, moment),
            "trouble": trouble,
        }
        # A part that has not changed stays the same object, so each reader can tell at a glance.
        parts = cast("dict[str, object]", self._public)
        self.news: dict[str, object] = {}
        for key, earlier in before._public.items() if before else ():
            if earlier is parts[key] or earlier == parts[key]:
                parts[key] = earlier
            else:
                self.news[key] = parts[key]
        self.serial: int = before.serial + 1 if before else 0
        self._in_mid_turn = bool(alike and _same_turn(alike.table, table))

    def _differs_only_in_play(self, table: Table, moment: Moment) -> bool:
        return self.moment.present == moment.present and differ_only_in_play(self.table, table)

    def is_only_news_to(self, visitor: str, shown: "Scene") -> bool:
        """Whether `news`, the public parts that changed, is all that changed since `shown`.

        So it is for everyone but the mover in the middle of a turn, which is most of what is sent.
        """
        table = self.table
        if not self._in_mid_turn or shown.serial + 1 != self.serial or table.turn is None:
            return False
        return visitor != table.seats[table.turn].visitor

    def state_for(self, visitor: str, legal: bool = False, look: Look | None = None) -> wire.Seen:
        table, play = self.table, self.table.play
        front, covered = seat_in_front(table, visitor), is_covered(table, visitor, look)
        # Under a cover a device knows what a watcher knows, and nobody at it is called "you".
        seat = None if covered else front
        ready = front in table.ready and dealing.not_ready(table, self.moment)
        addressed = front if ready or table.phase == "lobby" else seat
        # In a window the engine's list for one seat would show that the discard fits.
        mine = seat is not None and seat == table.turn and not (play and play.timed_out)
        turn = play.round.view(seat) if play and mine else None
        state: wire.Seen = {
            **self._public,  # type: ignore[typeddict-item]  # it has no `legal`
            "prompt": prompts.prompt(table, addressed, turn, self.moment),
            "you": self._you(visitor, front, turn),
            "groups": ready_groups(play.round, seat) if play and seat is not None else [],
            "hand": hand_of(play.round, seat) if play and seat is not None else None,
            "cover": cover(table, visitor) if covered else None,
            "cut": self._cut(visitor),
            "call": self._call(seat),
            "result": self._result_for(seat),
            "end": self._end(seat),
            "requests": [self._request(request, visitor) for request in table.requests],
            "messages": self._messages if visitor in table.visitors else [],
            "lesson": None,
        }
        self._guide.add_to(state, table, seat)
        if legal:
            state["legal"] = [str(move) for move in turn.legal_moves] if turn else []
        return state

    def _you(self, visitor: str, seat: int | None, turn: View | None) -> wire.You:
        """`turn` is the seat's view if it is their move, and otherwise None."""
        table, moment = self.table, self.moment
        moves = turn.legal_moves if turn and turn.phase == "pickup" else ()
        kinds = {move.kind for move in moves}
        return {
            "seat": seat,
            "seats": table.seats_of(visitor),
            "host": visitor == table.host(moment),
            "may_host": seating.may_act_as_host(table, visitor, moment),
            "turn": turn is not None,
            "draw": "draw" in kinds,
            "pass": "pass" in kinds,
            "takes": [move.count for move in moves if move.kind == "take"],
            "playable": playable_cards(turn) if turn else [],
            "undo": prompts.undo(table) if turn else None,
            "skip": turns.may_skip(table, seat),
            "nudge": nudgeable(table, seat, moment),
            "banned": turn.banned if turn else None,
            "since": last_turn(table, seat),
            "standing_order": visitor not in table.no_standing_order,
            "unread": table.unread_by(visitor),
        }

    def _cut(self, visitor: str) -> wire.Cut | None:
        table, shuffle = self.table, self.table.shuffle
        if table.phase != "cut" or table.cutter is None or shuffle is None or shuffle.hash is None:
            return None
        by_person = table.cutter in table.people and not table.mode.deals_itself
        return {
            "window": table.position,
            "number": shuffle.number,
            "dealer": shuffle.dealer,
            "seat": table.cutter,
            "yours": by_person and table.cutter in table.seats_of(visitor),
            "cards": len(shuffle.deck),
            "hash": shuffle.hash,
            **sections.countdown(timing.cut_deadline(table, self.moment)),
        }

    def _call(self, seat: int | None) -> wire.Call | None:
        table = self.table
        if table.phase != "call":
            return None
        play, window = table.dealt, table.window
        asked, told = seat in calls.unanswered(table, bots=False), window.calls != "sharp"
        answer, won = window.answer_of(seat), seat is not None and seat == window.winner
        places = play.round.calls() if won or (asked and told) else ()
        return {
            "window": table.position,
            "card": window.card,
            "discarder": window.discarder,
            **sections.countdown(timing.window_limit(table, self.moment)),
            "may_call": asked or won,
            "may_pass": asked and told,
            "said": None if answer is None else "pass" if answer == calls.PASS else "call",
            "options": [call_option(play, seat, move) for move in places if seat is not None],
            "winner": window.winner,
        }

    def _result_for(self, seat: int | None) -> wire.Result | None:
        if self._result is None:
            return None
        return {**self._result, "text": prompts.round_ending(self.table, seat)}

    def _end(self, seat: int | None) -> wire.End | None:
        table = self.table
        if not table.over:
            return None
        return {
            "winner": table.winner,
            "agreed": table.agreed,
            "text": prompts.game_ending(table, seat),
            "scorepad": table.scorepad and f"/scorepad/{table.scorepad}",
        }

    def _request(self, request: Request, visitor: str) -> wire.Request:
        awaited = consent.awaited(self.table, request, self.moment)
        return {
            "id": request.id,
            "kind": request.kind,
            "seat": request.seat,
            "text": prompts.request(self.table, request),
            "mine": visitor == request.visitor,
            "vote": visitor in awaited,
            "awaited": [n for n, seat in enumerate(self.table.seats) if seat.visitor in awaited],
        }


def sole_seat(table: Table, visitor: str) -> int | None:
    """What stays on a screen, such as the log, holds no seat's secrets if the screen is shared."""
    return None if table.is_shared(visitor) else table.seat_of(visitor)


def events_for(table: Table, visitor: str, after: int | None) -> list[TableEvent]:
    """What has happened since the event numbered `after`, or else since the deal."""
    feed, seat = table.feed, sole_seat(table, visitor)
    before_feed = table.happenings - len(feed)
    if after is None:
        start = max((at for at, told in enumerate(feed) if told.kind == "deal"), default=0)
    else:
        start = max(after - before_feed, 0)
    numbered = enumerate(feed[start:], before_feed + start + 1)
    return [event(number, happening, seat) for number, happening in numbered]


def event(number: int, happening: Happening, seat: int | None) -> TableEvent:
    own = seat is not None and happening.seat == seat
    shown: TableEvent = {
        "n": number,
        "kind": happening.kind,
        "seat": happening.seat,
        "cards": happening.own_cards if own else happening.cards,
        "text": happening.told_to(seat),
    }
    if happening.meld:
        shown["meld"] = happening.meld
    if happening.kind == "rummy":
        shown["beat"] = happening.beat
    return shown


def call_option(play: Play, seat: int, move: Move) -> wire.CallOption:
    assert move.meld is not None
    after = calls.offered_to(play, seat)
    after.play(move)
    return {
        "move": str(move),
        "meld": move.meld,
        "end": cast("wire.RunEnd | None", move.end),
        "picture": sections.meld(after.view(None).melds[move.meld - 1]),
        "thieves": choices.thieves(play.round, after, move.meld),
    }


def nudgeable(table: Table, seat: int | None, moment: Moment) -> int | None:
    """The person present for whom this seat is waiting."""
    if table.mode.keeps_seats:
        return None
    if table.phase == "result" and seat in table.ready:
        return next(iter(dealing.not_ready(table, moment)), None)
    awaited = table.cutter if table.phase == "cut" else table.turn
    if seat is None or awaited is None or awaited not in table.people:
        return None
    same_device = table.seats[awaited].visitor == table.seats[seat].visitor
    return None if same_device or table.is_away(awaited, moment) else awaited


def _melds(table: Table) -> tuple[MeldView, ...]:
    return table.play.seen.melds if table.play else ()


def _same_turn(before: Table, after: Table) -> bool:
    """One entry later, at a plain table, with the same player still to move."""
    return (
        after.version == before.version + 1
        and after.turn == before.turn
        and after.hurried == before.hurried
        and after.bot_has_turn() == before.bot_has_turn()
        and not (after.requests or after.has_shared_device or after.mode.one_round)
    )


def _same_deal(before: Table, after: Table) -> bool:
    return before.shuffle is after.shuffle and (before.play is None) == (after.play is None)
