"""A table fuller than play ever makes it: eight players, 30 cards, 40 discards and 25 melds."""

import random

PLAYERS = ["Grandma Josephine", "Max", "Bea", "Otto", "Ivy", "Zoë 🎉", "Mo", "Wolfgang"]
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def crowd(state):
    """A real state with the crowd put in. It has more cards than two packs, so no deck deals it."""
    rng = random.Random(1)
    cards = [rank + suit for rank in RANKS for suit in "SHDC"] * 2
    rng.shuffle(cards)
    return {
        **state,
        "seats": [
            {"name": name, "bot": None, "away": seat == 3, "stand_in": False, "ready": False}
            for seat, name in enumerate(PLAYERS)
        ],
        "round": {
            **state["round"],
            "dealer": 7,
            "wild_ranks": ["7"],
            "upcards": [{"card": "7S", "count": 7}] * 8,
        },
        "hand": cards[:30],
        "board": {
            **state["board"],
            "stock": 3,
            "stock_low": True,
            "pile": cards[30:70],
            "cards": [30, 4, 12, 7, 1, 0, 9, 17],
            "points": [435, 15, 1210, 0, 330, 645, 25, 100],
            "floating": [5],
            "stalled": True,
        },
        "melds": [meld(number, rng) for number in range(1, 26)],
        "sheet": {**state["sheet"], "totals": [4120, 985, 3305, 2240, 4875, 60, 1500, 2995]},
    }


def meld(number, rng):
    size, owner = rng.choice([3, 3, 3, 4, 5]), rng.randrange(8)
    if number % 2:
        low, suit = rng.randrange(14 - size), rng.choice("SHDC")
        kind, cards = "run", [rank + suit for rank in RANKS[low : low + size]]
    else:
        rank = rng.choice(RANKS)
        kind, cards = "set", [rank + suit for suit in "SHDCS"[:size]]
    laid = [
        {"card": card, "owner": owner if place < 3 else rng.randrange(8)}
        for place, card in enumerate(cards)
    ]
    if number % 3 == 0:
        laid[1] |= {"card": "7C", "as": cards[1] if kind == "run" else cards[1][:-1]}
    return {"number": number, "kind": kind, "cards": laid}
