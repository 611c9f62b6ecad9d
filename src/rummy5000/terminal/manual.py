"""What the commands `help` and `rules` say, under the rules in force."""

from rich.text import Text

from rummy5000 import Rules
from rummy5000.narration.rulebook import rulebook
from rummy5000.terminal.screen import Screen

WELCOME = "Type a choice's number, or a move. Also: help, hint, undo, rules and quit."


def show_help(screen: Screen, rules: Rules) -> None:
    steals = [("steal 5h m2", "swap your card for a wild")] * (rules.steal != "off")
    calls = [("rummy, pass", "call a discard that fits a meld, or let it go")] * rules.rummy_call
    runs = [("meld 4h 5h 6h 7h", "a new run")] * rules.runs
    ends = "; add low or high for one end of a run" * rules.runs
    lines = [
        ("3", "the choice with that number"),
        ("draw", "pick up from the stock"),
        ("take 3, take 9c", "pick up that many from the pile, or down to that card"),
        ("8h 8d 8s", "play these cards, wherever they fit"),
        ("meld 8h 8d 8s", "a new set; meld 8h 8d 7s=8 says what a wild is"),
        *runs,
        ("lay 8c m1", f"add to a meld{ends}"),
        *steals,
        ("discard 9c", "end your turn"),
        *calls,
        ("d, t 3, d 9c", "the first letter of a move is enough"),
        ("hint", "the expert's move, and why"),
        ("undo", "take back this turn's last play or take"),
        ("sort", "sort your hand by suit or by rank"),
        ("hand, melds, pile", "read one part of the table; table shows it all"),
        ("more, log", "every choice; the moves of this round"),
        ("scores, rules", "the totals; how to play, by this game's rules"),
        ("quit", "leave; the game is saved after every move"),
    ]
    for typed, meaning in lines:
        if screen.plain:
            screen.say(f"{typed}: {meaning}.")
        else:
            screen.flow(Text(f"  {typed:<19}", "cyan"), map(Text, meaning.split()))
    if not screen.plain:
        screen.say("A star marks a wild, and = says what it stands for.", indent=2)


def show_rules(screen: Screen, rules: Rules) -> None:
    for chapter in rulebook(rules):
        screen.heading(str(chapter.title))
        for paragraph in chapter.paragraphs:
            screen.say(str(paragraph), hanging=2)
