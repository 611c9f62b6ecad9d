"""Writes a game down in the many ways that families do."""

import csv
import io
from dataclasses import dataclass
from itertools import accumulate, zip_longest

NAMES = ["Ann", "Bo", "Zoë", "Łukasz", "Mary Jo", "Иван", "小明", "Sam", "May", "Gran"]
# The last is in no list that the reader has.
WORDS = [
    ("Round", "Total", "Subtotal", "Date", "Games won", "Player", "Score"),
    ("Mano", "Suma", "Parcial", "Día", "Partidas ganadas", "Quién", "Puntos"),
    ("Spiel", "Endstand", "Stand", "Tag", "Siege", "Name", "Ergebnis"),
    ("Umferð", "Samtals", "Staða", "Dagur", "Sigrar", "Hver", "Stig"),
]
HABITS = {
    "scores": ["rounds", "rounds", "running", "both", "both, apart"],
    "counter": [None, None, "headed", "unheaded", "no corner", "worded", "from 101"],
    "subtotals": [None, None, None, "bare", "worded"],
    "total": [None, None, "bare", "worded", "ruled", "with a footer"],
    "nothing": ["0", "0", "-", ""],
    "extra": [None, None, None, "date", "empty", "title", "stars", "sum", "newest first"],
    "unused": [None, None, None, "noughts", "filled down"],
    "names": ["top", "top", "top", "side", "side", "each"],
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
    words = rng.choice(WORDS)
    rows = _rows(rounds, names, words, habits, rng)
    if habits["names"] == "each":
        habits = {habit: habits[habit] for habit in ("names", "delimiter")} | {"extra": None}
        rows = _a_row_for_each_score(rounds, names, words, rng)
    elif habits["names"] == "side":
        rows = list(zip_longest(*rows, fillvalue=""))
    elif habits["counter"] == "no corner" and habits["scores"] != "both, apart":
        rows[0] = rows[0][1:] if not rows[0][0] and len(rounds) > 1 else rows[0]
    if habits["extra"] == "title":
        rows = [["Rummy at Gran's", "24/12/2024"], [], *rows]
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=habits["delimiter"]).writerows(rows)
    return Written(names, habits, text.getvalue().encode())


def _a_row_for_each_score(rounds, names, words, rng):
    rows = [
        [number, name, score]
        for number, scores in enumerate(rounds, start=1)
        for name, score in zip(names, scores, strict=True)
    ]
    if rng.random() < 0.3:
        rows.sort(key=lambda row: names.index(row[1]))
    order = rng.choice([(0, 1, 2), (1, 0, 2), (1, 2, 0), (1, 2)])
    return [[row[at] for at in order] for row in [[words[0], *words[5:]], *rows]]


def _rows(rounds, names, words, habits, rng):
    round_word, total_word, subtotal_word, date_word, footer_word = words[:5]
    kind, counter, extra = habits["scores"], habits["counter"], habits["extra"]
    totals = list(accumulate(rounds, lambda a, b: [x + y for x, y in zip(a, b, strict=True)]))
    added = [list(total) for total in totals]
    if habits.get("slip") and len(rounds) > 1:  # which is carried on into the later totals
        seat, slip = rng.randrange(len(names)), rng.choice([-10, -5, 10, 100])
        for total in added[rng.randrange(1, len(rounds)) :]:
            total[seat] += slip
    subtotals = None if kind == "running" or extra == "newest first" else habits["subtotals"]
    is_labelled = (
        counter or "worded" in (subtotals, habits["total"]) or habits["total"] == "with a footer"
    )

    def label_of(at):
        number = at + (101 if counter == "from 101" else 1)
        return f"{round_word} {number}" if counter == "worded" else number if counter else ""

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
        shown = totals[at] if kind == "running" else scores
        cells = [
            n if score else habits["nothing"] if habits["nothing"] != "0" else n
            for n, score in zip(shown, scores, strict=True)
        ]
        if extra == "stars":
            cells[scores.index(max(scores))] = f"{shown[scores.index(max(scores))]}*"
        date = f"{3 + at // 3}/1/24" if extra == "date" else ""
        body.append(row(label_of(at), cells, totals[at], date, sum(scores)))
        if subtotals and at and (at + 1) % every == 0 and at + 1 < len(rounds):
            body.append(row(subtotal_word if subtotals == "worded" else "", added[at], blank))
    for at in range(len(rounds), len(rounds) + rng.choice([2, 10, 40]) * bool(habits["unused"])):
        running = totals[-1] if habits["unused"] == "filled down" else [0] * len(names)
        cells = running if kind == "running" else [0] * len(names)
        body.append(row(label_of(at), cells, running, last=0))
    if extra == "newest first" and counter:
        body.reverse()
    if habits["total"] and len(rounds) > 1:
        if habits["total"] == "ruled":
            body.append(["-----"])
        label = "" if habits["total"] in ("bare", "ruled") else total_word
        body.append(row(label, added[-1], blank))
        if habits["total"] == "with a footer":
            body.append(row(footer_word, [rng.randint(1, 9) for _ in names], blank))
    return [row(heading, names, beside, date_word, "Σ"), *body]
