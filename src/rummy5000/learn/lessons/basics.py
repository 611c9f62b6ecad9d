"""The first lessons: a turn, and how it scores."""

from rummy5000.engine.names import card_symbol, rank_plural
from rummy5000.engine.rules.option_kinds import cards
from rummy5000.learn.lessons.lesson import LEARNER, PARTNER, Lesson
from rummy5000.learn.lessons.lesson import PARTNER_NAME as MAX
from rummy5000.learn.lessons.stage import Stage
from rummy5000.learn.lessons.tasks import discard, draw, lay, meld, meld_three, three
from rummy5000.words import capitalised, in_turn, listed, t, tn


def deal(stage: Stage) -> Lesson:
    rules = stage.rules
    hand = stage.hand(stage.upcard(4))
    thrown = stage.loose()
    [card] = stage.extra or [stage.wild]
    turned = {"name": MAX, "card": card_symbol(card), "rank": stage.wild_rank}
    dealt = t("Everyone’s first card says how many more they are dealt.")
    if rules.upcard_counts:
        dealt = t("Everyone’s first card says how many they are dealt in all.")
    more = len(hand) - 1
    brought = t("Your {card} brought you {more} more.", card=card_symbol(hand[0]), more=more)
    wilds = [
        t("{name} is the dealer, so his extra {card} makes every {rank} wild this round.", **turned)
        if stage.extra
        else t("{name} is the dealer, so his {card} makes every {rank} wild this round.", **turned)
    ]
    if always := [*rules.always_wild, *(["JK"] if rules.jokers else [])]:
        ranks = listed(map(rank_plural, always))
        wilds.append(capitalised(t("{ranks} are always wild.", ranks=ranks)))
    return Lesson(
        name="deal",
        title=t("The deal and the wild rank"),
        summary=t("Why hands are uneven, what is wild, and how a turn goes."),
        emblem=cards(f"back back {stage.wild}*"),
        dealer=PARTNER,
        deck=stage.deck(hand, [stage.wild, thrown], PARTNER, [stage.loose()]),
        script=("draw", f"discard {thrown}"),
        notes=(in_turn(dealt, brought), in_turn(*wilds, t("A wild stands for any card."))),
        tasks=(
            draw(t("A turn starts with a pickup, usually from the face-down stock.")),
            discard(t("A turn ends with one card face up on the pile."), hand[1]),
        ),
        closing=t("That is a whole turn: pick up, then discard. The points come in between."),
    )


def melds(stage: Stage) -> Lesson:
    rank, his_rank = stage.courts[:2]
    low, middle, high = stage.trio
    set_, with_wild, fit = three(rank), (low, stage.wild, high), f"{his_rank}C"
    thrown = stage.loose()
    partner = [stage.upcard(4), *three(his_rank), thrown]
    hand = stage.hand(stage.wild, *set_[:2], low, high, fit)
    scoring = t(
        "Only cards on the table score. {name} has put down three: that is a meld.", name=MAX
    )
    summary = t("Score with sets and runs, and add to other people’s.")
    wild_helps = t(
        "Three in a row in one suit make a run. Your wild can be the {card}.",
        card=card_symbol(middle),
    )
    if not stage.has_run:
        summary = t("Score with sets, and add to other people’s.")
        wild_helps = t("A wild can be the third card of a set.")
    return Lesson(
        name="melds",
        title=t("Melds and lay-offs"),
        summary=summary,
        emblem=cards(f"{low} {stage.wild}* {high}"),
        dealer=LEARNER,
        deck=stage.deck(hand, partner, LEARNER, [stage.loose(), set_[2]]),
        script=("draw", f"meld {' '.join(three(his_rank))}", f"discard {thrown}"),
        tasks=(
            draw(scoring),
            meld_three(t("Three or more of one rank make a set."), rank),
            meld(wild_helps, with_wild),
            lay(t("You may lay off on anyone’s meld, and the points are yours."), fit, onto=1),
        ),
        closing=tn(
            "{count} point in one turn. The wild alone scored {wild}.",
            "{count} points in one turn. The wild alone scored {wild}.",
            stage.points(*set_, *with_wild, fit),
            wild=stage.points(stage.wild),
        ),
    )
