"""The terminal itself: what it can show, and what is typed at it."""

import contextlib
import importlib
import io
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console
from rich.live import Live
from rich.text import Text

from rummy5000.engine.names import card_name, card_symbol
from rummy5000.records.text import printable

WIDTH = 80
LONGEST_ANSWER = 500
QUIT_WORDS = frozenset({"q", "quit", "exit"})

_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
_ASCII = _SUIT_LETTERS | str.maketrans("’‘“”–—−…·", "''\"\"---.-")
_CARD_SYMBOL = re.compile(r"\b(?:10|[2-9AJQK])[♣♦♥♠]")
# The screen and then its scrollback, where the last player's hand would still be.
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"


class Leave(Exception):
    """The player has quit, or the input has ended."""


class Screen:
    """Lines out and lines in. `plain` writes for a screen reader: words, and no layout."""

    def __init__(self, plain: bool = False) -> None:
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._unicode = self._console.encoding.startswith("utf")
        self.plain = plain or self._console.is_dumb_terminal or not self._unicode
        sys.stdin = sys.stdin or io.StringIO()  # closed input is input that has ended
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._coloured = bool(self._console.color_system) and not self._console.no_color
        for stream in (sys.stdin, sys.stdout):
            if reconfigure := getattr(stream, "reconfigure", None):
                reconfigure(errors="replace")
        if self.interactive:
            with contextlib.suppress(ImportError):
                importlib.import_module("readline")  # gives input() arrow keys and history

    @property
    def width(self) -> int:
        return min(WIDTH, self._console.width)

    def show(self, *lines: Text | str) -> None:
        """Show lines, or an empty one. A screen reader has no use for those."""
        for line in lines or [""] * (not self.plain):
            text = Text(line) if isinstance(line, str) else line
            if not self._unicode:
                text = Text(text.plain.translate(_ASCII))
            if self.plain or not self._coloured:
                text = Text(text.plain.rstrip())
            self._console.print(text, width=self.width, soft_wrap=self.plain)

    def show_unbroken(self, line: str) -> None:
        """Show a line that will be copied, and so must not be wrapped."""
        self._console.print(line, soft_wrap=True)

    def say(self, sentence: str, style: str = "", indent: int = 0, hanging: int = 0) -> None:
        """Show prose, with its cards coloured or spelt out. Later lines go in by `hanging`."""
        text = self.prose(sentence, style)
        if self.plain:
            self.show(text)
            return
        for number, line in enumerate(text.wrap(self._console, self.width - indent - hanging)):
            line.rstrip()
            self.show(Text(" " * (indent + hanging * (number > 0))) + line)

    def heading(self, title: str) -> None:
        self.show()
        if self.plain:
            self.say(f"{title}.")
            return
        line = Text.assemble(("── ", "green"), self.prose(title, "bold"), " ")
        self.show(line.append("─" * (self.width - line.cell_len), "green"))

    def prose(self, sentence: str, style: str = "") -> Text:
        sentence = printable(sentence)
        if self.plain:
            return Text(
                _CARD_SYMBOL.sub(lambda m: str(card_name(m[0].translate(_SUIT_LETTERS))), sentence)
            )
        text = Text(sentence, style)
        for found in _CARD_SYMBOL.finditer(sentence):
            text.stylize("bold red" if found[0][-1] in "♦♥" else "bold", *found.span())
        return text

    def card(self, card: str, wild: bool = False, stands_for: str | None = None) -> Text:
        """One card, face up. A wild has a star, so that it shows without colour too."""
        if self.plain:
            role = f" as {stands_for}" if stands_for else ""
            return self.prose(f"{'wild ' if wild else ''}{card_name(card)}{role}")
        face = f"{card_symbol(card)}{'*' * wild}" + (f"={stands_for}" if stands_for else "")
        if not self._coloured:
            return Text(f"[{face}]")
        ink = "color(160)" if card[-1] in "DH" else "color(16)"
        return Text(f" {face} ", f"{ink} on {'color(222)' if wild else 'color(231)'}")

    def flow(self, label: Text, items: Iterable[Text]) -> None:
        """Show items after a label, carrying on beneath the first where they do not fit."""
        line, gap = label, ""
        for item in items:
            if gap and not self.plain and line.cell_len + 1 + item.cell_len > self.width:
                self.show(line)
                line, gap = Text(" " * label.cell_len), ""
            line, gap = Text.assemble(line, gap, item), " "
        self.show(line)

    def columns(self, items: Sequence[Text]) -> None:
        """Show items down as many columns as fit."""
        width = max((item.cell_len for item in items), default=0) + 3
        across = 1 if self.plain else max(1, (self.width + 3) // width)
        down = -(-len(items) // across)
        for row in range(down):
            *others, last = items[row::down]
            self.show(Text.assemble(*(padded(item, width) for item in others), last))

    def halves(self, blocks: Iterable[tuple[Text, Sequence[Text]]]) -> None:
        """Show labelled blocks of items, two to a line where both are narrow enough."""
        half = self.width // 2
        left: Text | None = None
        for label, items in blocks:
            line = Text.assemble(label, Text(" ").join(items))
            if left is not None:
                beside = line.cell_len <= half
                self.show(Text.assemble(padded(left, half), line) if beside else left)
                left = None
                if beside:
                    continue
            if line.cell_len < half - 1:
                left = line
            else:
                self.flow(label, items)
        if left is not None:
            self.show(left)

    def ask(self, prompt: str) -> str:
        """One line of input. Raises `Leave` when there is no more, or the answer is to quit."""
        prompt = self.prose(prompt).plain
        try:
            answer = input(f"{prompt if self._unicode else prompt.translate(_ASCII)} ")
        except (KeyboardInterrupt, EOFError) as error:
            print()
            raise (Leave if isinstance(error, EOFError) else error) from None
        answer = " ".join(answer[:LONGEST_ANSWER].removeprefix("\ufeff").split())
        if not self.interactive:
            self.show(printable(answer))  # no terminal echoes it into the transcript
        if answer.lower() in QUIT_WORDS:
            raise Leave
        return answer

    def confirm(self, question: str) -> bool:
        """A second chance for a person. A script is taken at its word."""
        if not self.interactive:
            return True
        self.say(question, "yellow")
        return self.ask("Go ahead? (y/n)").lower() in ("y", "yes")

    def wait(self, prompt: str) -> None:
        if self.interactive:
            self.show()
            self.ask(prompt)

    @contextlib.contextmanager
    def busy(self, doing: str, at_least: float = 0) -> Iterator[None]:
        """Say what goes on while it does. `at_least` leaves time to read what went before."""
        if self.plain or not self.interactive:
            yield
            return
        due = time.monotonic() + at_least
        note = Text(f"  {printable(doing)}…", "dim" if self._coloured else "")
        with Live(note, console=self._console, auto_refresh=False, transient=True) as live:
            live.refresh()
            yield
            time.sleep(max(0, due - time.monotonic()))

    def clear(self) -> None:
        """Wipe what was shown, and what was typed."""
        if readline := sys.modules.get("readline"):
            readline.clear_history()
        if self.interactive and not self._console.is_dumb_terminal:
            self._console.clear()
            if not self._console.legacy_windows:
                print(_CLEAR, end="", flush=True)


def padded(text: Text, width: int) -> Text:
    return Text.assemble(text, " " * (width - text.cell_len))


def numbered(number: int, label: Text | str, plain: bool) -> Text:
    """One of a list of choices."""
    return Text.assemble(f"{number}: " if plain else (f"{number:>3} ", "bold cyan"), label)


def chosen_number(answer: str, count: int) -> int | None:
    """The index of the choice that `answer` numbers, if it is one."""
    digits = answer.rstrip(".)")
    return int(digits) - 1 if digits.isdecimal() and 1 <= int(digits) <= count else None
