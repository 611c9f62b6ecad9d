"""The lessons. Each is written afresh for the rules in force, its cards as well as its words."""

from functools import lru_cache

from rummy5000.coach.lessons.lesson import LEARNER, PARTNER, Lesson, Task
from rummy5000.coach.lessons.lesson import PARTNER_NAME as MAX
from rummy5000.coach.lessons.stage import Stage
from rummy5000.engine.names import card_symbol as symbol
from rummy5000.engine.names import listed
from rummy5000.engine.rules import Rules
from rummy5000.engine.rules.house_rules import sentence
from rummy5000.engine.rules.option_kinds import cards, counted, rank_plural


@lru_cache(maxsize=64)
def course(rules: Rules) -> tuple[Lesson, ...]:
    """The lessons in order, less any about a rule that is not played."""
    writers = (
        _deal,
        _melds,
        _pickup,
        _steal if rules.steal != "off" else None,
        _rummy if rules.rummy_call else None,
        _floating if rules.last_card == "float" else None,
        _going_out,
    )
    return tuple(write(Stage(rules)) for write in writers if write)


def lesson_named(name: str, rules: Rules) -> Lesson | None:
    return next((lesson for lesson in course(rules) if lesson.name == name), None)


def _three(rank: str) -> tuple[str, ...]:
    return (f"{rank}H", f"{rank}D", f"{rank}S")


def _points(stage: Stage, *played: str) -> str:
    return counted(stage.points(*played), "point")


def _draw(why: str) -> Task:
    return Task("draw", why, "Press Draw.", "the card that you need is on the stock.")


def _discard(why: str, card: str, instead: str = "for now just discard.") -> Task:
    return Task("discard", why, f"Select the {symbol(card)} and press Discard.", instead, (card,))


def _meld(why: str, named: str, melded: tuple[str, ...]) -> Task:
    how = f"Select {named} and press Meld."
    return Task("meld", why, how, f"first meld {named}, all together.", melded)


def _lay(why: str, card: str, onto: int) -> Task:
    how = f"Select the {symbol(card)}, then {MAX}’s set."
    instead = f"the {symbol(card)} can score on {MAX}’s set first."
    return Task("lay", why, how, instead, (card,), onto=onto)


def _deal(stage: Stage) -> Lesson:
    rules = stage.rules
    hand = stage.hand(stage.upcard(4))
    thrown = stage.loose()
    source = f"extra {symbol(stage.extra[0])}" if stage.extra else symbol(stage.wild)
    ever_wild = [*map(rank_plural, rules.always_wild), *(["jokers"] if rules.jokers else [])]
    always = f" {listed(ever_wild).capitalize()} are always wild." if ever_wild else ""
    return Lesson(
        name="deal",
        title="The deal and the wild rank",
        summary="Why hands are uneven, what is wild, and how a turn goes.",
        emblem=cards(f"back back {stage.wild}*"),
        dealer=PARTNER,
        deck=stage.deck(hand, [stage.wild, thrown], PARTNER, [stage.loose()]),
        script=("draw", f"discard {thrown}"),
        notes=(
            "Everyone’s first card says how many more they are dealt. "
            f"Your {symbol(hand[0])} brought you {len(hand) - 1} more.",
            f"{MAX} is the dealer, so his {source} makes every {stage.wild_rank} wild this round."
            f"{always} A wild stands for any card.",
        ),
        tasks=(
            _draw("A turn starts with a pickup, usually from the face-down stock."),
            _discard("It ends with one card face up on the pile.", hand[1]),
        ),
        closing="That is a whole turn: pick up, then discard. The points come in between.",
    )


def _melds(stage: Stage) -> Lesson:
    rank, his_rank = stage.courts[:2]
    low, middle, high = stage.run
    set_, run, fit = _three(rank), (low, stage.wild, high), f"{his_rank}C"
    thrown = stage.loose()
    partner = [stage.upcard(4), *_three(his_rank), thrown]
    hand = stage.hand(stage.wild, *set_[:2], low, high, fit)
    return Lesson(
        name="melds",
        title="Melds and lay-offs",
        summary="Score with sets and runs, and add to other people’s.",
        emblem=cards(f"{low} {stage.wild}* {high}"),
        dealer=LEARNER,
        deck=stage.deck(hand, partner, LEARNER, [stage.loose(), set_[2]]),
        script=("draw", f"meld {' '.join(_three(his_rank))}", f"discard {thrown}"),
        tasks=(
            _draw(f"Only cards on the table score. {MAX} has put down three: that is a meld."),
            _meld("Three or more of one rank make a set.", f"the three {rank_plural(rank)}", set_),
            _meld(
                f"Three in a row in one suit make a run. Your wild can be the {symbol(middle)}.",
                f"the {listed([symbol(card) for card in run])}",
                run,
            ),
            _lay("You may lay off on anyone’s meld, and the points are yours.", fit, onto=1),
        ),
        closing=f"{_points(stage, *set_, *run, fit)} in one turn. "
        f"The wild alone scored {stage.points(stage.wild):,}.",
    )


def _pickup(stage: Stage) -> Lesson:
    buried, held, drawn = set_ = _three(stage.richest)
    plural = rank_plural(stage.richest)
    hand = stage.hand(stage.upcard(3), held)
    thrown = stage.loose()
    take = Task(
        "take",
        "Instead of drawing, dig into the pile. You get every card above too.",
        f"Select the {symbol(buried)} in the pile and press Take.",
        f"the {symbol(buried)} at the bottom of the pile makes a set of {plural}.",
        depth=3,
    )
    return Lesson(
        name="pickup",
        title="A deep pickup",
        summary="Dig into the discard pile for the card you need.",
        emblem=cards(f"{buried} {hand[2]} {thrown}"),
        dealer=PARTNER,
        deck=stage.deck(hand, [stage.wild, thrown], PARTNER, [drawn], pile=buried),
        script=("draw", f"discard {thrown}"),
        tasks=(
            _draw(f"The {symbol(buried)} in the pile is no use to you yet."),
            _discard(f"Now you have two {plural}. Keep them, and watch the pile.", hand[2]),
            take,
            _meld("The deepest card must go on the table this turn.", f"the three {plural}", set_),
        ),
        closing=f"{_points(stage, *set_)}! {sentence(stage.rules, 'top_discard')}",
    )


def _steal(stage: Stage) -> Lesson:
    rules, wild, rank = stage.rules, stage.wild, stage.courts[0]
    low, middle, high = stage.run
    pair = _three(rank)[:2]
    hand = stage.hand(stage.upcard(4), middle, *pair)
    thrown = stage.loose()
    steal = Task(
        "steal",
        f"You hold the {symbol(middle)}, so you can swap it for that wild.",
        f"Select the {symbol(middle)}, then {MAX}’s run.",
        f"your {symbol(middle)} can steal {MAX}’s wild first.",
        (middle,),
        onto=1,
    )
    duty = (
        "A stolen wild must go back on the table this turn."
        if rules.stolen_wild == "meld"
        else "You may keep a stolen wild, but it scores only on the table."
    )
    scorer = f"{MAX} scores" if rules.steal_credit == "owner" else "You also score"
    stock = [stage.loose() for _ in range(3)]
    return Lesson(
        name="steal",
        title="Stealing a wild",
        summary="Swap a plain card for a wild on the table.",
        emblem=cards(f"{middle} {wild}*"),
        dealer=PARTNER,
        deck=stage.deck(hand, [wild, low, high, thrown], PARTNER, stock),
        script=("draw", f"meld {low} {wild}={middle} {high}", f"discard {thrown}"),
        tasks=(
            _draw(f"{MAX} holds a wild. Take a plain turn, and see what he does with it."),
            _discard("Nothing to meld yet.", hand[4]),
            _draw(f"{MAX}’s wild stands for the {symbol(middle)}. Pick up first, as always."),
            steal,
            _meld(duty, f"the wild and both {rank_plural(rank)}", (*pair, wild)),
        ),
        closing=f"The wild’s {_points(stage, wild)} moved from {MAX} to you. "
        f"{scorer} the {symbol(middle)} left in its place.",
    )


def _rummy(stage: Stage) -> Lesson:
    rules = stage.rules
    set_, missed = _three(stage.richest), f"{stage.richest}C"
    partner = [stage.upcard(4), *set_, missed]
    hand = stage.hand(stage.wild)
    call = Task(
        "rummy",
        f"{MAX} threw away a card that fits a meld. The first to call scores it.",
        "Press Rummy!",
        f"the {symbol(missed)} is yours for the asking.",
        onto=1,
    )
    then = "may play other cards, and then discards" if rules.caller_may_meld else "then discards"
    return Lesson(
        name="rummy",
        title="“Rummy!”",
        summary="Pounce on a discard that fits a meld.",
        emblem=cards(" ".join(f"{stage.courts[1]}{suit}" for suit in "HDSC")),
        dealer=LEARNER,
        deck=stage.deck(hand, partner, LEARNER, [stage.loose()]),
        script=("draw", f"meld {' '.join(set_)}", f"discard {missed}"),
        tasks=(call, _discard(f"{_points(stage, missed)} for you. A caller {then}.", hand[1])),
        closing=f"Watch every discard, your own too. {sentence(rules, 'after_rummy')}",
    )


def _floating(stage: Stage) -> Lesson:
    rank = stage.courts[0]
    # Even if two of these are always wild, they make a run.
    run, fit, thrown = ("2H", "3H", "4H", "5H"), f"{rank}C", stage.loose()
    partner = [stage.wild, *_three(rank), thrown, last := stage.loose()]
    return Lesson(
        name="floating",
        title="Floating",
        summary="What happens when you meld your last card.",
        emblem=cards(" ".join(f"{c}*" if c[0] in stage.rules.always_wild else c for c in run)),
        dealer=PARTNER,
        deck=stage.deck(run[:3], partner, PARTNER, [run[3], stage.loose(), fit]),
        script=(
            *("draw", f"meld {' '.join(_three(rank))}", f"discard {thrown}"),
            *("draw", f"discard {last}"),
        ),
        tasks=(
            _draw("A small hand can go down all at once."),
            _meld(
                "Meld them all and you have nothing to discard. That is called floating.",
                "all four hearts",
                run,
            ),
            _draw("The round goes on. A floating player draws, and may not take from the pile."),
            _lay("While you float, a card that fits must be played.", fit, onto=2),
        ),
        closing="You float on. Once you draw a card that fits nothing, you discard it and go out.",
    )


def _going_out(stage: Stage) -> Lesson:
    rules, set_ = stage.rules, _three(stage.richest)
    last = "2H"
    aces = "" if "A" in rules.always_wild else f", aces {rules.value_ace:,}"
    scored = ["You score your cards on the table"]
    if rules.going_out_bonus:
        scored.append(f"for going out, every card left in {MAX}’s hand")
    penalty = f" {MAX} loses the value of his hand." if rules.deduct_hand else ""
    other_way = " Melding it would go out too." if rules.last_card == "out" else ""
    return Lesson(
        name="going-out",
        title="Going out and scoring",
        summary=f"End the round, count up, and race to {rules.target:,}.",
        emblem=cards(" ".join(set_)),
        dealer=PARTNER,
        deck=stage.deck([last, *set_[:2]], [stage.wild], PARTNER, [set_[2]]),
        script=(),
        tasks=(
            _draw(
                f"Low cards score {rules.value_low:,}, tens and picture cards {rules.value_high:,}"
                f"{aces} and wilds {rules.value_wild:,}."
            ),
            _meld(
                f"These are worth {_points(stage, *set_)}.",
                f"the three {rank_plural(stage.richest)}",
                set_,
            ),
            _discard(
                f"Discard your last card and you go out, which ends the round.{other_way}",
                last,
                "this time go out with a discard.",
            ),
        ),
        closing=f"{' and, '.join(scored)}.{penalty} "
        f"Rounds add up until someone reaches {rules.target:,}. You are ready to play!",
    )
