"""Each claim as a sentence."""

from collections.abc import Iterable
from typing import assert_never

from rummy5000.coach.reasons import claims
from rummy5000.coach.reasons.claims import Claim
from rummy5000.engine.names import card_list, card_symbol
from rummy5000.words import Message, in_turn, listed, t, tn


def in_words(reasons: Iterable[Claim]) -> Message:
    return in_turn(*map(_sentence, reasons))


def _any_of(cards: Iterable[str]) -> Message:
    return listed(map(card_symbol, cards), "or")


def _points(points: int) -> Message:
    return tn("{count} point", "{count} points", points)


def _sentence(claim: Claim) -> Message:
    match claim:
        case claims.GoesOut(catches=True):
            return t("This turn goes out, and you score the cards left in other hands.")
        case claims.GoesOut():
            return t("This turn goes out.")
        case claims.PlaysOn(own, leader):
            return t(
                "Ending the round now would leave you behind: "
                "{own} to {leader}, before hands are counted.",
                own=own,
                leader=leader,
            )
        case claims.Steals(thieves, points):
            return tn(
                "The {cards} steals a wild, which takes {points} from an opponent.",
                "The {cards} steal wilds, which takes {points} from the others.",
                len(thieves),
                cards=card_list(thieves),
                points=_points(points),
            )
        case claims.Scores(cards, (), points):
            return t(
                "Playing the {cards} scores {points} now.",
                cards=card_list(cards),
                points=_points(points),
            )
        case claims.Scores(cards, instead, points):
            return t(
                "Playing the {cards} scores {points} more than playing the {others}.",
                cards=card_list(cards),
                points=_points(points),
                others=card_list(instead),
            )
        case claims.Gains(cards, points):
            return t(
                "This brings you the {cards}, worth {points} on the table.",
                cards=card_list(cards),
                points=_points(points),
            )
        case claims.Floats():
            return t("This leaves you floating, with no card to be caught with.")
        case claims.AvoidsFloating():
            return t("Playing every card would leave you floating, and shut out of the pile.")
        case claims.Holds(cards):
            return t("Hold the {cards} for now.", cards=card_list(cards))
        case claims.ExposesWild(wild, meld, thieves):
            return t(
                "On {meld}, the wild {wild} could be stolen with the {cards}.",
                meld=meld.name,
                wild=card_symbol(wild),
                cards=_any_of(thieves),
            )
        case claims.GuardsWilds((), otherwise):
            return t(
                "After this turn, no card can steal a wild of yours. Otherwise the {cards} could.",
                cards=_any_of(otherwise),
            )
        case claims.GuardsWilds(thieves, otherwise):
            return t(
                "After this turn, only the {cards} can steal a wild of yours. "
                "Otherwise the {others} could.",
                cards=_any_of(thieves),
                others=_any_of(otherwise),
            )
        case claims.Opens(cards):
            return t("This keeps an opponent from laying off the {cards}.", cards=_any_of(cards))
        case claims.OpensToWilds():
            return t("Until there is a meld to lay off on, a wild is hard for the others to score.")
        case claims.Feeds():
            return _gift(claim)
        case claims.Safer(card, 0, other):
            return t(
                "The {card} is safer than the {other}: no pair in another hand can meld with it.",
                card=card_symbol(card),
                other=card_symbol(other),
            )
        case claims.Safer(card, pairs, other, other_pairs):
            return tn(
                "The {card} is the safer discard: {count} pair that others may hold "
                "would meld with it, against {more} for the {other}.",
                "The {card} is the safer discard: {count} pairs that others may hold "
                "would meld with it, against {more} for the {other}.",
                pairs,
                card=card_symbol(card),
                other=card_symbol(other),
                more=other_pairs,
            )
        case claims.Ambush(card, meld):
            return t(
                "In your hand, the {card} can steal a wild that is laid in its place on {meld}.",
                card=card_symbol(card),
                meld=meld.name,
            )
        case claims.Sheds(card, points):
            return t(
                "Discarding the {card} leaves you {points} less to be caught with.",
                card=card_symbol(card),
                points=_points(points),
            )
        case claims.Threat(0):
            return t("An opponent is floating, and may go out at once.")
        case claims.Threat(cards):
            return tn(
                "An opponent has only {count} card.", "An opponent has only {count} cards.", cards
            )
        case claims.Pairs(card, mates, outs):
            return t(
                "Keeping the {card} with your {mates} lets the {cards} make a meld.",
                card=card_symbol(card),
                mates=card_list(mates),
                cards=_any_of(outs),
            )
        case claims.Loose(card):
            return t(
                "The {card} goes with nothing in your hand, and fits no meld.",
                card=card_symbol(card),
            )
        case claims.Burden(taken, points, left):
            return tn(
                "Taking {taken} cards would score {points}, "
                "and leave you {count} card to get rid of.",
                "Taking {taken} cards would score {points}, "
                "and leave you {count} cards to get rid of.",
                left,
                taken=taken,
                points=_points(points),
            )
        case claims.Stranded(cards, points):
            return t(
                "Taking the {cards} would add {points} to what you can be caught with.",
                cards=card_list(cards),
                points=_points(points),
            )
        case claims.TakeScores(deepest, 0):
            return t("Taking the {card} would score nothing this turn.", card=card_symbol(deepest))
        case claims.TakeScores(deepest, points):
            return t(
                "Taking the {card} would score {points} this turn.",
                card=card_symbol(deepest),
                points=_points(points),
            )
        case claims.DrawOdds(good, unseen, or_play=True):
            return tn(
                "Of the {unseen} cards you have not seen, {count} is wild or would play at once.",
                "Of the {unseen} cards you have not seen, {count} are wild or would play at once.",
                good,
                unseen=unseen,
            )
        case claims.DrawOdds(good, unseen):
            return tn(
                "Of the {unseen} cards you have not seen, {count} would bring you a wild.",
                "Of the {unseen} cards you have not seen, {count} would each bring you a wild.",
                good,
                unseen=unseen,
            )
        case claims.CallerDiscards():
            return t("Whoever calls has to discard.")
        case claims.MustMeld(card):
            return t("You must meld the {card} this turn.", card=card_symbol(card))
        case claims.Forced("floating"):
            return t("You are floating, so draw: a card that fits no meld takes you out.")
        case claims.Forced("pile"):
            return t("Nothing in the pile can be taken.")
        case claims.Forced():
            return t("It is the only move you have.")
        case claims.Judgement():
            return t("No one thing decides it: the expert prefers this on balance.")
    assert_never(claim)


def _gift(claim: claims.Feeds) -> Message:
    card, points = card_symbol(claim.card), _points(claim.points)
    match claim.how:
        case "wild":
            return t(
                "Discarding the {card} would give away a wild, worth {points}.",
                card=card,
                points=points,
            )
        case "ace":
            return t(
                "Discarding the {card} would put {points} on the pile, for the taking.",
                card=card,
                points=points,
            )
        case "steal":
            return t("Discarding the {card} would let an opponent steal a wild with it.", card=card)
        case "fits":
            return t(
                "Discarding the {card} would let an opponent lay it off, for {points}.",
                card=card,
                points=points,
            )
    return t(
        "Discarding the {card} would feed the next player, who is known to hold the {cards}.",
        card=card,
        cards=card_list(claim.known),
    )
