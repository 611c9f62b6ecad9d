"""The lessons on running out of cards."""

from rummy5000.engine.rules.option_kinds import cards
from rummy5000.learn.lessons.lesson import PARTNER, Lesson
from rummy5000.learn.lessons.lesson import PARTNER_NAME as MAX
from rummy5000.learn.lessons.stage import Stage
from rummy5000.learn.lessons.tasks import discard, draw, lay, meld, meld_three, three
from rummy5000.words import in_turn, t, tc, tn


def floating(stage: Stage) -> Lesson:
    rank = stage.courts[0]
    # Even if two of these are always wild, they make a run.
    run, fit, thrown = ("2H", "3H", "4H", "5H"), f"{rank}C", stage.loose()
    partner = [stage.wild, *three(rank), thrown, last := stage.loose()]
    return Lesson(
        name="floating",
        title=tc("a lesson", "Floating"),
        summary=t("What happens when you meld your last card."),
        emblem=cards(" ".join(f"{c}*" if c[0] in stage.rules.always_wild else c for c in run)),
        dealer=PARTNER,
        deck=stage.deck(run[:3], partner, PARTNER, [run[3], stage.loose(), fit]),
        script=(
            *("draw", f"meld {' '.join(three(rank))}", f"discard {thrown}"),
            *("draw", f"discard {last}"),
        ),
        tasks=(
            draw(t("A small hand can go down all at once.")),
            meld(
                t("Meld them all and you have nothing to discard. That is called floating."),
                run,
                t("Select all four hearts and press Meld."),
            ),
            draw(t("The round goes on. A floating player draws, and may not take from the pile.")),
            lay(t("While you float, a card that fits must be played."), fit, onto=2),
        ),
        closing=t(
            "You float on. Once you draw a card that fits nothing, you discard it and go out."
        ),
    )


def going_out(stage: Stage) -> Lesson:
    rules, set_, last = stage.rules, three(stage.richest), "2H"
    worth = {"low": rules.value_low, "high": rules.value_high, "wild": rules.value_wild}
    values = (
        t("Low cards score {low}, tens and picture cards {high} and wilds {wild}.", **worth)
        if "A" in rules.always_wild
        else t(
            "Low cards score {low}, tens and picture cards {high}, aces {ace} and wilds {wild}.",
            ace=rules.value_ace,
            **worth,
        )
    )
    meld_worth = tn(
        "These are worth {count} point.", "These are worth {count} points.", stage.points(*set_)
    )
    ways_out = [t("Discard your last card and you go out, which ends the round.")]
    if rules.last_card == "out":
        ways_out.append(t("Melding it would go out too."))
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
        deck=stage.deck([last, *set_[:2]], [stage.wild], PARTNER, [set_[2]]),
        script=(),
        tasks=(
            draw(values),
            meld_three(meld_worth, stage.richest),
            discard(in_turn(*ways_out), last, t("But this time go out with a discard.")),
        ),
        closing=in_turn(*scoring, winning, t("You are ready to play!")),
    )
