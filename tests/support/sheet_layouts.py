"""Writes a game down in the many ways that families do."""

import csv
import io
from dataclasses import dataclass
from itertools import accumulate, zip_longest

NAMES = ["Ann", "Bo", "Zoë", "Łukasz", "Mary Jo", "Иван", "小明", "Sam", "May", "Gran"]
# The last is in no list that the reader has.
WORDS = [
    ("Round", "Total", "Subtotal", "Date", "Games won"),
    ("Mano", "Suma", "Parcial", "Día", "Partidas ganadas"),
    ("Spiel", "Endstand", "Stand", "Tag", "Siege"),
    ("Umferð", "Samtals", "Staða", "Dagur", "Sigrar"),
]
HABITS = {
    "scores": ["rounds", "rounds", "running", "both", "both, apart"],
    "counter": [None, None, "headed", "unheaded", "no corner", "worded", "from 101"],
    "subtotals": [None, None, None, "bare", "worded"],
    "total": [None, None, "bare", "worded", "ruled", "with a footer"],
    "nothing": ["0", "0", "-", ""],
    "extra": [None, None, None, "date", "empty", "title", "stars", "sum", "newest first"],
    "side": [False, False, True],
    "delimiter": list(",;\t"),
}


@dataclass
class Written:
    names: list[str]
    habits: dict
    data: bytes


def write_down(rounds, rng, **fixed):
    habits = {habit: rng.choice(ways) for habit, ways in HABITS.items()} | fixed
    names = rng.sample(NAMES, len(rounds[0]))
    rows = _rows(rounds, names, rng.choice(WORDS), habits, rng)
    if habits["side"]:
        rows = list(zip_longest(*rows, fillvalue=""))
    elif habits["counter"] == "no corner" and habits["scores"] != "both, apart":
        rows[0] = rows[0][1:] if not rows[0][0] and len(rounds) > 1 else rows[0]
    if habits["extra"] == "title":
        rows = [["Rummy at Gran's", "24/12/2024"], [], *rows]
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=habits["delimiter"]).writerows(rows)
    return Written(names, habits, text.getvalue().encode())


def _rows(rounds, names, words, habits, rng):
    round_word, total_word, subtotal_word, date_word, footer_word = words
    kind, counter, extra = habits["scores"], habits["counter"], habits["extra"]
    totals = list(accumulate(rounds, lambda a, b: [x + y for x, y in zip(a, b, strict=True)]))
    subtotals = None if kind == "running" or extra == "newest first" else habits["subtotals"]
    is_labelled = (
        counter or "worded" in (subtotals, habits["total"]) or habits["total"] == "with a footer"
    )

    def row(label, scores, running, detail="", last=""):
        cells = list(scores)
        if kind == "both":
            cells = [cell for pair in zip(scores, running, strict=True) for cell in pair]
        elif kind == "both, apart":
            cells += running
        front = [label] * bool(is_labelled) + [detail] * (extra in ("date", "empty"))
        return front + cells + [last] * (extra == "sum" and kind == "rounds" and len(rounds) > 1)

    heading = round_word if counter in ("headed", "worded", "from 101") else ""
    beside = [f"{name} {total_word.lower()}" for name in names]
    blank = [""] * len(names)
    body = []
    every = rng.choice([1, 2, 3])
    for at, scores in enumerate(rounds):
        number = at + (101 if counter == "from 101" else 1)
        label = f"{round_word} {number}" if counter == "worded" else number if counter else ""
        shown = totals[at] if kind == "running" else scores
        cells = [
            n if score else habits["nothing"] if habits["nothing"] != "0" else n
            for n, score in zip(shown, scores, strict=True)
        ]
        if extra == "stars":
            cells[scores.index(max(scores))] = f"{shown[scores.index(max(scores))]}*"
        date = f"{3 + at // 3}/1/24" if extra == "date" else ""
        body.append(row(label, cells, totals[at], date, sum(scores)))
        if subtotals and at and (at + 1) % every == 0 and at + 1 < len(rounds):
            body.append(row(subtotal_word if subtotals == "worded" else "", totals[at], blank))
    if extra == "newest first" and counter:
        body.reverse()
    if habits["total"] and len(rounds) > 1:
        if habits["total"] == "ruled":
            body.append(["-----"])
        label = "" if habits["total"] in ("bare", "ruled") else total_word
        body.append(row(label, totals[-1], blank))
        if habits["total"] == "with a footer":
            body.append(row(footer_word, [rng.randint(1, 9) for _ in names], blank))
    return [row(heading, names, beside, date_word, "Σ"), *body]
