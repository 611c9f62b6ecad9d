"""The protocol's state for each visitor: what is public, and what only their seat knows."""

from rummy5000.engine.round import hand_of
from rummy5000.engine.view import MeldView, View
from rummy5000.table import timing
from rummy5000.table.decide import calls, consent, dealing, seating, turns
from rummy5000.table.model.setup import Lesson, Practice
from rummy5000.table.model.state import Happening, Moment, Play, Request, Table
from rummy5000.table.present import prompts, sections
from rummy5000.table.present.sections import Json
from rummy5000.table.tutor import Tutor

TURN_ENDINGS = ("discard", "pass", "float", "out")


class Scene:
    """A table at one moment. What everyone sees is built once, and shared."""

    def __init__(
        self,
        table: Table,
        moment: Moment,
        table_id: str,
        code: str | None,
        trouble: str | None,
        tutor: Tutor,
        before: "Scene | None" = None,
    ) -> None:
        self._tutor = tutor
        self.table = table
        self.moment = moment
        self._result = sections.result(table)
        kind = table.setup.kind
        timer = timing.turn_timer(table, moment)
        self._public: Json = {
            "table": {
                "id": table_id,
                "code": code if table.setup.with_friends and not table.over else None,
                "friends": table.setup.with_friends,
                "lesson": kind.name if isinstance(kind, Lesson) else None,
                "practice": kind.back if isinstance(kind, Practice) else None,
                "first_dealer": table.first_dealer,
                "rematch": table.rematch,
            },
            "settings": sections.settings(table),
            "rules": sections.rules(table.rules),
            "phase": table.phase,
            "at": table.position,
            "seats": sections.seats(table, moment),
            "watchers": len(moment.present - table.visitors),
            "round": sections.round_(table),
            "board": sections.board(table),
            "melds": (
                before._public["melds"]
                if before and _melds(before.table) == _melds(table)
                else [sections.meld(meld) for meld in _melds(table)]
            ),
            "sheet": sections.sheet(table),
            "clock": sections.countdown(timer) if timer else None,
            "trouble": trouble,
        }
        # A part that has not changed stays the same object, so each client can tell at a glance.
        for key, earlier in before._public.items() if before else ():
            if earlier == self._public[key]:
                self._public[key] = earlier

    def state_for(self, visitor: str, legal: bool = False) -> Json:
        table = self.table
        seat = table.seat_of(visitor)
        play = table.play
        # In a window the engine's list for one seat would show that the discard fits.
        mine = seat is not None and seat == table.turn and not table.bot_has_turn()
        turn = play.round.view(seat) if play and mine else None
        state = {
            **self._public,
            "prompt": prompts.prompt(table, seat, turn, self.moment),
            "you": self._you(visitor, seat, turn),
            "hand": hand_of(play.round, seat) if play and seat is not None else None,
            "cut": self._cut(seat),
            "call": self._call(seat),
            "result": self._result and {**self._result, "text": prompts.round_ending(table, seat)},
            "end": self._end(seat),
            "requests": [self._request(request, visitor) for request in table.requests],
            "lesson": self._lesson(seat),
        }
        if legal:
            state["legal"] = [str(move) for move in turn.legal_moves] if turn else []
        return state

    def events_for(self, visitor: str, after: int | None) -> list[Json]:
        """What has happened since the event numbered `after`, or else since the deal."""
        feed, seat = self.table.feed, self.table.seat_of(visitor)
        before_feed = self.table.happenings - len(feed)
        if after is None:
            start = max((at for at, told in enumerate(feed) if told.kind == "deal"), default=0)
        else:
            start = max(after - before_feed, 0)
        numbered = enumerate(feed[start:], before_feed + start + 1)
        return [event(number, happening, seat) for number, happening in numbered]

    def _you(self, visitor: str, seat: int | None, turn: View | None) -> Json:
        """`turn` is the seat's view if it is their move, and otherwise None."""
        table, moment = self.table, self.moment
        moves = turn.legal_moves if turn and turn.phase == "pickup" else ()
        return {
            "seat": seat,
            "host": visitor == table.host(moment),
            "may_host": seating.may_act_as_host(table, visitor, moment),
            "turn": turn is not None,
            "draw": any(move.kind == "draw" for move in moves),
            "pass": any(move.kind == "pass" for move in moves),
            "takes": [move.count for move in moves if move.kind == "take"],
            "undo": undo_words(table) if turn else None,
            "skip": turns.may_skip(table, seat),
            "nudge": nudgeable(table, seat, moment),
            "banned": turn.banned if turn else None,
            "since": last_turn(table, seat),
        }

    def _cut(self, seat: int | None) -> Json | None:
        table, shuffle = self.table, self.table.shuffle
        if table.phase != "cut" or shuffle is None:
            return None
        return {
            "window": table.position,
            "number": shuffle.number,
            "dealer": shuffle.dealer,
            "seat": table.cutter,
            "yours": seat == table.cutter and seat in table.people,
            "cards": len(shuffle.deck),
            "hash": shuffle.hash,
            **sections.countdown(timing.cut_deadline(table, self.moment)),
        }

    def _call(self, seat: int | None) -> Json | None:
        table = self.table
        if table.phase != "call":
            return None
        play, window = calls.open_window(table)
        asked, told = seat in calls.unanswered(table, bots=False), window.calls != "sharp"
        answer = window.answer_of(seat)
        return {
            "window": table.position,
            "card": window.card,
            "discarder": window.discarder,
            **sections.countdown(timing.window_limit(table, self.moment)),
            "may_call": asked,
            "may_pass": asked and told,
            "said": answer and ("pass" if answer == calls.PASS else "call"),
            "options": call_options(play, seat) if seat is not None and asked and told else [],
        }

    def _end(self, seat: int | None) -> Json | None:
        table = self.table
        if not table.over:
            return None
        text = prompts.game_ending(table, seat)
        return {"winner": table.winner, "agreed": table.agreed, "text": text}

    def _lesson(self, seat: int | None) -> Json | None:
        kind, captions, play = self.table.setup.kind, self._tutor.captions, self.table.play
        if isinstance(kind, Lesson) and captions and play:
            return captions(kind.name, play.round.view(seat))
        return None

    def _request(self, request: Request, visitor: str) -> Json:
        holder = self.table.name(request.seat)
        texts = {
            "take_seat": f"{request.name} asks to take over {holder}’s seat.",
            "reclaim": f"Someone on a new device says that they are {holder}, and asks for the "
            "seat back. They would see its cards.",
            "finish": f"{holder} suggests finishing the game on the totals so far.",
        }
        return {
            "id": request.id,
            "kind": request.kind,
            "seat": request.seat,
            "text": texts[request.kind],
            "mine": visitor == request.visitor,
            "vote": visitor in consent.awaited(self.table, request, self.moment),
        }


def event(number: int, happening: Happening, seat: int | None) -> Json:
    own = seat is not None and happening.seat == seat
    shown: Json = {
        "n": number,
        "kind": happening.kind,
        "seat": happening.seat,
        "cards": happening.own_cards if own else happening.cards,
        "text": (own and happening.own_text) or happening.text,
    }
    if happening.meld:
        shown["meld"] = happening.meld
    if happening.kind == "rummy":
        shown["beat"] = happening.beat
    return shown


def call_options(play: Play, seat: int) -> list[Json]:
    options = []
    for move in play.round.calls():
        assert move.meld is not None
        after = calls.offered_to(play, seat)
        after.play(move)
        picture = sections.meld(after.view(None).melds[move.meld - 1])
        options.append({"move": str(move), "meld": move.meld, "end": move.end, "picture": picture})
    return options


def undo_words(table: Table) -> str | None:
    if table.play is None or not table.play.checkpoints:
        return None
    return {
        "take": "Put the cards back on the pile",
        "meld": "Take back the meld",
        "lay": "Take back the lay-off",
        "steal": "Take back the steal",
    }[table.play.checkpoints[-1].move.split()[0]]


def last_turn(table: Table, seat: int | None) -> int:
    """The number of the event that ended this seat's last turn, or of the one before the deal."""
    for age, happening in enumerate(reversed(table.feed)):
        if happening.kind == "deal":
            return table.happenings - age - 1
        if happening.seat == seat and happening.kind in TURN_ENDINGS:
            return table.happenings - age
    return 0


def nudgeable(table: Table, seat: int | None, moment: Moment) -> int | None:
    """The person present for whom this seat is waiting."""
    if table.phase == "result" and seat in table.ready:
        return next(iter(dealing.not_ready(table, moment)), None)
    awaited = table.cutter if table.phase == "cut" else table.turn
    if seat is None or awaited is None or awaited == seat or awaited not in table.people:
        return None
    return None if table.is_away(awaited, moment) else awaited


def _melds(table: Table) -> tuple[MeldView, ...]:
    return table.play.seen.melds if table.play else ()
