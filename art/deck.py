"""Lay out the deck from the drawings beside this file: ``python art/deck.py``.

Every card is 100 × 140 and is drawn in ``currentColor``, so the style sheet colours the suits.
"""

import re
from pathlib import Path

ART = Path(__file__).parent
SPRITE = ART.parent / "src/rummy5000/web/img/cards.svg"

SUITS = "CDHS"
COURTS = ("J", "Q", "K")
RANKS = ("A", *(str(number) for number in range(2, 11)), *COURTS)
UPSIDE_DOWN = "rotate(180 50 70)"

INK, GOLD, OLD_GOLD = "#1a1f2b", "#edb942", "#c8962a"
LININGS = {"C": "#c8202f", "D": "#e58a2b", "H": "#2a569f", "S": "#3f74c4"}
SKINS = {"C": "#c68a5c", "D": "#f3c9a0", "H": "#fadcc0", "S": "#e6b287"}
HAIR = {  # in the order of SUITS
    "J": ("#3a2a24", "#b5562a", "#e0a93e", "#5d3b26"),
    "Q": ("#3a2a24", "#e0a93e", "#a8481f", "#443a48"),
    "K": ("#e8e6e1", "#b5702f", "#f4f1ea", "#aab0b8"),
}

LEFT, MIDDLE, RIGHT = 39.5, 50, 60.5


def pairs(*rows: float) -> list[tuple[float, float]]:
    return [(x, y) for y in rows for x in (LEFT, RIGHT)]


def singles(*rows: float) -> list[tuple[float, float]]:
    return [(MIDDLE, y) for y in rows]


PIPS = {
    "2": singles(30, 110),
    "3": singles(30, 70, 110),
    "4": pairs(28, 112),
    "5": pairs(28, 112) + singles(70),
    "6": pairs(28, 70, 112),
    "7": pairs(26, 70, 114) + singles(48),
    "8": pairs(26, 70, 114) + singles(48, 92),
    "9": pairs(20, 53.5, 86.5, 120) + singles(70),
    "10": pairs(20, 53.5, 86.5, 120) + singles(37, 103),
}


def use(shape: str) -> str:
    return f'<use href="#{shape}"/>'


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


def outlined(drawing: str) -> str:
    return (
        f'<g stroke="{INK}" stroke-width=".9" stroke-linecap="round" stroke-linejoin="round">'
        f"{drawing}</g>"
    )


def figure(rank: str, suit: str, *, robed: bool = True) -> str:
    skin, hair = SKINS[suit], HAIR[rank][SUITS.index(suit)]
    robe = f'<use href="#{rank}-robe" fill="{LININGS[suit]}"/>'
    head = f'<use href="#{rank}-head" fill="{skin}" color="{hair}"/>'
    hand = f'<use href="#hand" fill="{skin}"/>'
    return f'<use href="#{rank}-hair" fill="{hair}"/>' + (robe + head + hand if robed else head)


def framed(drawing: str) -> str:
    return (
        f'<use href="#court-frame" fill="{GOLD}" fill-opacity=".2"/>{drawing}'
        f'<use href="#court-frame" fill="none" stroke="{OLD_GOLD}"/>'
    )


def court(rank: str, suit: str) -> str:
    half = f'<g transform="translate(61.5)">{figure(rank, suit)}</g>'
    return framed(outlined(both_ways_up(half) + use("sash")))


def medallion() -> str:
    """Aces score a hundred, so each gets a gilt setting."""
    rays = "".join(
        f'<path d="M50 {70 - reach}l2.2 {reach - 24}h-4.4z" transform="rotate({angle} 50 70)"/>'
        for angle in range(0, 360, 15)
        for reach in [{0: 50, 15: 38, 30: 32}.get(min(angle % 180, -angle % 180), 28.5)]
    )
    return (
        f'<g fill="{GOLD}">{rays}</g><g stroke="{OLD_GOLD}">'
        f'<circle cx="50" cy="70" r="24" fill="#fdf3d8"/>'
        '<circle cx="50" cy="70" r="21.5" fill="none" stroke-linecap="round" '
        'stroke-dasharray="0 2.814"/></g>'
    )


def ace(suit: str) -> str:
    return use("medallion") + place(suit, 50, 69.5 + (suit == "H") * 2, 1.55)


def pips(rank: str, suit: str) -> str:
    size = 1.25 if len(PIPS[rank]) <= 3 else 0.86
    return "".join(place(suit, x, y, size, flip=y > 70) for x, y in PIPS[rank])


def face(rank: str, suit: str) -> str:
    if rank == "A":
        centre = ace(suit)
    elif rank in COURTS:
        centre = court(rank, suit)
    else:
        centre = use("pip-field") + pips(rank, suit)
    return centre + use(f"index-{rank}") + use(f"index-{suit}")


def bare_face(rank: str, suit: str) -> str:
    return use(f"big-index-{rank}") + place(suit, 26, 71, 1.7)


def small_face(rank: str, suit: str) -> str:
    if rank in COURTS:
        bust = figure(rank, suit, robed=False)
        corner = outlined(f'<g transform="matrix(1.25 0 0 1.25 74 62)">{bust}</g>')
    else:
        corner = place(suit, 73, 112, 1.9)
    return bare_face(rank, suit) + corner


def jester(x: float, y: float, scale: float) -> str:
    return outlined(place("jester", x, y, scale))


def wild_badge(x: float, y: float, radius: float) -> str:
    disc = f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{INK}" stroke="{GOLD}" stroke-width="2"/>'
    return disc + lettering("W", x, y - radius * 0.42, radius / 21, "#fbdc8a")


def back(*, lattice: bool) -> str:
    field = (
        '<rect x="4.5" y="4.5" width="91" height="131" rx="5" fill="#9c1f2e"/>'
        f'<rect x="9" y="9" width="82" height="122" rx="2" fill="none" stroke="{GOLD}"/>'
    )
    if lattice:
        diamonds = "".join(
            f"M{x} {y - 4}l4 4-4 4-4-4z"
            for row, y in enumerate(range(15, 126, 5))
            for x in range(15 + row % 2 * 5, 86, 10)
        )
        field += f'<path d="{diamonds}" fill="#bd3a44"/>'
    suits = zip("SHCD", (50, 61.5, 50, 38.5), (57, 70, 83, 70), strict=True)
    return (
        f'{field}<path d="M50 30Q62 54 82 70 62 86 50 110 38 86 18 70 38 54 50 30z" '
        f'fill="#751420" stroke="{GOLD}" stroke-width="1.5"/><g fill="{GOLD}">'
        + "".join(place(suit, x, y, 0.6) for suit, x, y in suits)
        + "</g>"
    )


def shared_parts() -> dict[str, str]:
    parts = {
        "pip-field": f'<rect x="29.5" y="6.5" width="41" height="127" rx="4" fill="{GOLD}" '
        f'fill-opacity=".16" stroke="{OLD_GOLD}" stroke-opacity=".5" stroke-width=".6"/>',
        "medallion": medallion(),
    }
    for rank in RANKS:
        parts[f"index-{rank}"] = both_ways_up(lettering(rank, 15.2, 9, 1.08))
        parts[f"big-index-{rank}"] = lettering(rank, 26, 11, 1.75)
    for suit in SUITS:
        parts[f"index-{suit}"] = both_ways_up(place(suit, 15.2, 45.5, 1))
    return parts


def cards() -> dict[str, str]:
    deck = {}
    for suit in SUITS:
        for rank in RANKS:
            deck[f"card-{rank}{suit}"] = face(rank, suit)
            deck[f"small-{rank}{suit}"] = small_face(rank, suit)
            deck[f"bare-{rank}{suit}"] = bare_face(rank, suit)
    joker_index = place("star", 14.5, 19, 1.15) + place("jester-cap", 14, 42, 0.7)
    sparks = f'<g fill="{GOLD}">{place("star", 85, 16, 0.45)}{place("star", 39, 14, 0.3)}</g>'
    deck["card-JK"] = framed(both_ways_up(sparks + jester(62, 9, 0.98))) + both_ways_up(joker_index)
    deck["bare-JK"] = place("star", 26, 29, 2.1) + place("jester-cap", 26, 72, 1.6)
    deck["small-JK"] = deck["bare-JK"] + jester(72, 66, 0.9)
    deck["card-back"] = back(lattice=True)
    deck["small-back"] = back(lattice=False)
    deck["card-wild"] = wild_badge(15.5, 70, 11.5)
    deck["small-wild"] = wild_badge(26, 114, 20)
    return deck


def drawings() -> str:
    """What the SVG files here hold, without their wrappers and comments."""
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(ART.glob("*.svg")))
    text = re.sub(r"<!--.*?-->|</?svg[^>]*>", "", text, flags=re.DOTALL)
    return re.sub(r"\s*\n\s*", "\n", text)


def sprite() -> str:
    faces = "".join(
        f'<g id="{name}" fill="currentColor">{drawing}</g>\n'
        for name, drawing in (shared_parts() | cards()).items()
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg">\n<!-- Made by art/deck.py. -->\n'
        f"<defs>{drawings()}{faces}</defs>\n</svg>\n"
    )


if __name__ == "__main__":
    SPRITE.write_text(sprite(), encoding="utf-8")
