"""The lessons on running out of cards."""

from rummy5000.engine.deal import deal_count
from rummy5000.engine.rules.house_rules import sentence
from rummy5000.engine.rules.option_kinds import cards
from rummy5000.learn.lessons.lesson import PARTNER, Lesson
from rummy5000.learn.lessons.lesson import PARTNER_NAME as MAX
from rummy5000.learn.lessons.stage import Stage
from rummy5000.learn.lessons.tasks import discard, draw, lay, meld, meld_three, three
from rummy5000.words import in_turn, t, tc, tn

_SHORT_RUN = ("2H", "3H", "4H", "5H")


def floating(stage: Stage) -> Lesson:
    rank, melds = stage.courts[0], _whole_hand(stage)
    *hand, drawn = (card for cards_ in melds for card in cards_)
    fit, thrown = f"{rank}C", stage.loose()
    partner = [stage.wild, *three(rank), thrown, last := stage.loose()]
    why = t("Meld them all and you have nothing to discard. That is called floating.")
    how = t("Select all four hearts and press Meld.") if melds == [_SHORT_RUN] else None
    always_wild = stage.rules.always_wild
    return Lesson(
        name="floating",
        title=tc("a lesson", "Floating"),
        summary=t("What happens when you meld your last card."),
        emblem=cards(" ".join(f"{c}*" if c[:-1] in always_wild else c for c in melds[0])),
        dealer=PARTNER,
        deck=stage.deck(hand, partner, PARTNER, [drawn, stage.loose(), fit]),
        script=(
            *("draw", f"meld {' '.join(three(rank))}", f"discard {thrown}"),
            *("draw", f"discard {last}"),
        ),
        tasks=(
            draw(t("A small hand can go down all at once.")),
            *(meld(why, cards_, how) for cards_ in melds),
            draw(t("The round goes on. A floating player draws, and may not take from the pile.")),
            lay(t("While you float, a card that fits must be played."), fit, onto=len(melds) + 1),
        ),
        closing=t(
            "You float on. Once you draw a card that fits nothing, you discard it and go out."
        ),
    )


def _whole_hand(stage: Stage) -> list[tuple[str, ...]]:
    """Melds that use up a hand and one drawn card. The upcard is first, and the drawn card last."""
    rules = stage.rules
    # Even if two of these are always wild, they make a run, unless a meld may start with only one.
    if rules.runs and rules.twos and not rules.upcard_counts and not rules.one_wild:
        return [_SHORT_RUN]
    upcard = stage.upcard(4)  # so six cards or more, which always split into threes and fours
    size = deal_count(upcard, rules) + 2
    ranks = [stage.set_aside(upcard[:-1]), stage.courts[1]]
    if size > 8:
        ranks.append(stage.set_aside(stage.loose()[:-1]))
    lengths = [len(range(at, size, len(ranks))) for at in range(len(ranks))]
    return [tuple(r + suit for suit in "HDSC"[:n]) for r, n in zip(ranks, lengths, strict=True)]


def going_out(stage: Stage) -> Lesson:
    rules = stage.rules
    last = "2H" if rules.twos and not rules.upcard_counts else "3H"
    set_ = tuple(stage.richest + suit for suit in "HDSC"[: deal_count(last, rules) + 1])
    thrown = [] if rules.last_turns == "none" else [stage.loose()]  # in the partner's last turn
    worth = {"low": rules.value_low, "high": rules.value_high, "wild": rules.value_wild}
    values = t("Low cards score {low}, tens and picture cards {high}, aces {ace} and wilds {wild}.")
    if "A" in rules.always_wild:
        values = t("Low cards score {low}, tens and picture cards {high} and wilds {wild}.")
    meld_worth = tn(
        "These are worth {count} point.", "These are worth {count} points.", stage.points(*set_)
    )
    ways_out = [t("Discard your last card and you go out, which ends the round.")]
    if thrown:
        ways_out = [t("Discard your last card and you go out."), sentence(rules, "last_turns")]
    if rules.last_card == "out":
        ways_out.insert(1, t("Melding it would go out too."))
    scoring = [
        t(
            "You score your cards on the table and, for going out, "
            "every card left in {name}’s hand.",
            name=MAX,
        )
        if rules.going_out_bonus
        else t("You score your cards on the table.")
    ]
    if rules.deduct_hand:
        scoring.append(t("{name} loses the value of his hand.", name=MAX))
    summary = t("End the round, count up, and race to {target}.", target=rules.target)
    winning = t("Rounds add up until someone reaches {target}.", target=rules.target)
    if rules.rounds:
        summary = t("End the round, count up, and see who wins the game.")
        winning = tn(
            "Whoever leads after {count} round wins, without having to reach {target}.",
            "Whoever leads after {count} rounds wins, unless someone reaches {target} sooner.",
            rules.rounds,
            target=rules.target,
        )
    return Lesson(
        name="going-out",
        title=t("Going out and scoring"),
        summary=summary,
        emblem=cards(" ".join(set_)),
        dealer=PARTNER,
        deck=stage.deck([last, *set_[:-1]], [stage.wild, *thrown], PARTNER, [set_[-1]]),
        script=("draw", f"discard {thrown[0]}") if thrown else (),
        tasks=(
            draw(values.filled(ace=rules.value_ace, **worth)),
            meld_three(meld_worth, stage.richest) if len(set_) == 3 else meld(meld_worth, set_),
            discard(in_turn(*ways_out), last, t("But this time go out with a discard.")),
        ),
        closing=in_turn(*scoring, winning, t("You are ready to play!")),
    )
