"""The tasks that several lessons set."""

from rummy5000.engine.names import card_list, card_symbol, rank_plural
from rummy5000.learn.lessons.lesson import PARTNER_NAME, Task
from rummy5000.words import Text, t


def three(rank: str) -> tuple[str, ...]:
    return (f"{rank}H", f"{rank}D", f"{rank}S")


def draw(why: Text) -> Task:
    return Task("draw", why, t("Press Draw."), t("But the card that you need is on the stock."))


def discard(why: Text, card: str, instead: Text | None = None) -> Task:
    how = t("Select the {card} and press Discard.", card=card_symbol(card))
    return Task("discard", why, how, instead or t("But for now just discard."), (card,))


def meld(why: Text, cards: tuple[str, ...], how: Text | None = None) -> Task:
    how = how or t("Select the {cards} and press Meld.", cards=card_list(cards))
    instead = t("But first meld the {cards}, all together.", cards=card_list(cards))
    return Task("meld", why, how, instead, cards)


def meld_three(why: Text, rank: str) -> Task:
    how = t("Select the three {ranks} and press Meld.", ranks=rank_plural(rank))
    return meld(why, three(rank), how)


def lay(why: Text, card: str, onto: int) -> Task:
    named = {"card": card_symbol(card), "name": PARTNER_NAME}
    how = t("Select the {card}, then {name}’s set.", **named)
    instead = t("But the {card} can score on {name}’s set first.", **named)
    return Task("lay", why, how, instead, (card,), onto=onto)
