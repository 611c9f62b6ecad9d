"""The lessons on chances to watch for: the pile, a wild on the table, a careless discard."""

from rummy5000.engine.names import card_symbol, rank_plural
from rummy5000.engine.rules.house_rules import sentence
from rummy5000.engine.rules.option_kinds import cards
from rummy5000.learn.lessons.lesson import LEARNER, PARTNER, Lesson, Task
from rummy5000.learn.lessons.lesson import PARTNER_NAME as MAX
from rummy5000.learn.lessons.stage import Stage
from rummy5000.learn.lessons.tasks import discard, draw, meld, meld_three, three
from rummy5000.words import in_turn, t, tn


def pickup(stage: Stage) -> Lesson:
    buried, held, drawn = set_ = three(stage.richest)
    card, ranks = card_symbol(buried), rank_plural(stage.richest)
    hand = stage.hand(stage.upcard(3), held)
    thrown = stage.loose()
    take = Task(
        "take",
        t("Instead of drawing, dig into the pile. You get every card above too."),
        t("Select the {card} in the pile and press Take.", card=card),
        t(
            "But the {card} at the bottom of the pile makes a set of {ranks}.",
            card=card,
            ranks=ranks,
        ),
        depth=3,
    )
    pair = t("Now you have two {ranks}. Keep them, and watch the pile.", ranks=ranks)
    return Lesson(
        name="pickup",
        title=t("A deep pickup"),
        summary=t("Dig into the discard pile for the card you need."),
        emblem=cards(f"{buried} {hand[2]} {thrown}"),
        dealer=PARTNER,
        deck=stage.deck(hand, [stage.wild, thrown], PARTNER, [drawn], pile=buried),
        script=("draw", f"discard {thrown}"),
        tasks=(
            draw(t("The {card} in the pile is no use to you yet.", card=card)),
            discard(pair, hand[2]),
            take,
            meld_three(t("The deepest card must go on the table this turn."), stage.richest),
        ),
        closing=in_turn(
            tn("{count} point!", "{count} points!", stage.points(*set_)),
            sentence(stage.rules, "pickup_pair" if stage.rules.pickup_pair else "top_discard"),
        ),
    )


def steal(stage: Stage) -> Lesson:
    rules, wild, rank = stage.rules, stage.wild, stage.courts[0]
    low, middle, high = stage.trio
    pair, card = three(rank)[:2], card_symbol(middle)
    hand = stage.hand(stage.upcard(4), middle, *pair)
    thrown = stage.loose()
    swap = Task(
        "steal",
        t("You hold the {card}, so you can swap it for that wild.", card=card),
        t("Select the {card}, then {name}’s run.", card=card, name=MAX)
        if stage.has_run
        else t("Select the {card}, then {name}’s set, and choose the steal.", card=card, name=MAX),
        t("But your {card} can steal {name}’s wild first.", card=card, name=MAX),
        (middle,),
        onto=1,
    )
    duty = (
        t("A stolen wild must go back on the table this turn.")
        if rules.stolen_wild == "meld"
        else t("You may keep a stolen wild, but it scores only on the table.")
    )
    how = t("Select the wild and both {ranks} and press Meld.", ranks=rank_plural(rank))
    watch = t("{name} holds a wild. Take a plain turn, and see what he does with it.", name=MAX)
    seen = t("{name}’s wild stands for the {card}. Pick up first, as always.", name=MAX, card=card)
    stock = [stage.loose() for _ in range(3)]
    return Lesson(
        name="steal",
        title=t("Stealing a wild"),
        summary=t("Swap a plain card for a wild on the table."),
        emblem=cards(f"{middle} {wild}*"),
        dealer=PARTNER,
        deck=stage.deck(hand, [wild, low, high, thrown], PARTNER, stock),
        script=("draw", f"meld {low} {wild}={middle} {high}", f"discard {thrown}"),
        tasks=(
            draw(watch),
            discard(t("Nothing to meld yet."), hand[4]),
            draw(seen),
            swap,
            meld(duty, (*pair, wild), how),
        ),
        closing=in_turn(
            tn(
                "The wild’s {count} point moved from {name} to you.",
                "The wild’s {count} points moved from {name} to you.",
                stage.points(wild),
                name=MAX,
            ),
            t("{name} scores the {card} left in its place.", name=MAX, card=card)
            if rules.steal_credit == "owner"
            else t("You also score the {card} left in its place.", card=card),
        ),
    )


def rummy(stage: Stage) -> Lesson:
    rules = stage.rules
    set_, missed = three(stage.richest), f"{stage.richest}C"
    partner = [stage.upcard(4), *set_, missed]
    hand = stage.hand(stage.wild)
    call = Task(
        "rummy",
        t("{name} threw away a card that fits a meld. The first to call scores it.", name=MAX),
        t("Press Rummy!"),
        t("But the {card} is yours for the asking.", card=card_symbol(missed)),
        onto=1,
    )
    called = in_turn(
        tn("{count} point for you.", "{count} points for you.", stage.points(missed)),
        t("A caller may play other cards, and then discards.")
        if rules.caller_may_meld
        else t("A caller then discards."),
    )
    return Lesson(
        name="rummy",
        title=t("“Rummy!”"),
        summary=t("Pounce on a discard that fits a meld."),
        emblem=cards(" ".join(f"{stage.courts[1]}{suit}" for suit in "HDSC")),
        dealer=LEARNER,
        deck=stage.deck(hand, partner, LEARNER, [stage.loose()]),
        script=("draw", f"meld {' '.join(set_)}", f"discard {missed}"),
        tasks=(call, discard(called, hand[1])),
        closing=in_turn(t("Watch every discard, your own too."), sentence(rules, "after_rummy")),
    )
