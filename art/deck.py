"""Lay out the deck from the drawings beside this file: ``python art/deck.py``.

Every card is 100 × 140 and is drawn in ``currentColor``, so the style sheet colours the suits.
"""

import re
from pathlib import Path

ART = Path(__file__).parent
SPRITE = ART.parent / "src/rummy5000/server/static/img/cards.svg"

SUITS = "CDHS"
COURTS = ("J", "Q", "K")
RANKS = ("A", *(str(number) for number in range(2, 11)), *COURTS)
UPSIDE_DOWN = "rotate(180 50 70)"

LEFT, MIDDLE, RIGHT = 39, 50, 61


def pairs(*rows: float) -> list[tuple[float, float]]:
    return [(x, y) for y in rows for x in (LEFT, RIGHT)]


def singles(*rows: float) -> list[tuple[float, float]]:
    return [(MIDDLE, y) for y in rows]


PIPS = {
    "2": singles(36, 104),
    "3": singles(32, 70, 108),
    "4": pairs(34, 106),
    "5": pairs(34, 106) + singles(70),
    "6": pairs(32, 70, 108),
    "7": pairs(30, 70, 110) + singles(50),
    "8": pairs(30, 70, 110) + singles(50, 90),
    "9": pairs(25, 55, 85, 115) + singles(70),
    "10": pairs(25, 55, 85, 115) + singles(40, 100),
}


def place(shape: str, x: float, y: float, scale: float, *, flip: bool = False) -> str:
    size = -scale if flip else scale
    return f'<use href="#{shape}" transform="matrix({size:g} 0 0 {size:g} {x:g} {y:g})"/>'


def lettering(rank: str, x: float, y: float, scale: float, colour: str = "currentColor") -> str:
    return (
        f'<g fill="none" stroke="{colour}" stroke-width="3.7" stroke-linecap="round" '
        f'stroke-linejoin="round">{place(f"rank-{rank}", x, y, scale)}</g>'
    )


def both_ways_up(drawing: str) -> str:
    return f'{drawing}<g transform="{UPSIDE_DOWN}">{drawing}</g>'


def face(rank: str, suit: str) -> str:
    index = lettering(rank, 16, 9, 1.08) + place(suit, 16, 46, 1)
    if rank == "A":
        centre = place(suit, 50, 70, 2.4)
    elif rank in COURTS:
        centre = place(f"figure-{rank}", 0, 0, 1) + place(suit, 50, 70, 2)
    else:
        centre = "".join(place(suit, x, y, 0.95, flip=y > 70) for x, y in PIPS[rank])
    return centre + both_ways_up(index)


def small_face(rank: str, suit: str) -> str:
    return lettering(rank, 26, 11, 1.7) + place(suit, 26, 70, 1.6) + place(suit, 72, 110, 2)


def wild_badge(x: float, y: float, radius: float) -> str:
    disc = f'<circle cx="{x}" cy="{y}" r="{radius}" fill="#f3c557" stroke="#8a6508"/>'
    return disc + lettering("W", x, y - radius * 0.45, radius / 20, "#2b2004")


def cards() -> dict[str, str]:
    deck = {}
    for suit in SUITS:
        for rank in RANKS:
            deck[f"card-{rank}{suit}"] = face(rank, suit)
            deck[f"small-{rank}{suit}"] = small_face(rank, suit)
    deck["card-JK"] = place("star", 16, 18, 1.2)
    deck["small-JK"] = place("star", 26, 28, 2)
    deck["card-back"] = deck["small-back"] = place("back", 0, 0, 1)
    deck["card-wild"] = wild_badge(16, 72, 12)
    deck["small-wild"] = wild_badge(26, 114, 20)
    return deck


def drawings() -> str:
    """What the SVG files here hold, without their wrappers and comments."""
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(ART.glob("*.svg")))
    text = re.sub(r"<!--.*?-->|</?svg[^>]*>", "", text, flags=re.DOTALL)
    return re.sub(r"\s*\n\s*", "\n", text)


def sprite() -> str:
    faces = "".join(
        f'<g id="{name}" fill="currentColor">{drawing}</g>\n' for name, drawing in cards().items()
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg">\n<!-- Made by art/deck.py. -->\n'
        f"<defs>{drawings()}{faces}</defs>\n</svg>\n"
    )


if __name__ == "__main__":
    SPRITE.write_text(sprite(), encoding="utf-8")
