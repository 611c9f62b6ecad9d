"""Words that say what a column or a row is. They only help: the numbers decide where they can."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache


class Role(StrEnum):
    """What a column or a row holds. With the names down the side, the two change places."""

    PLAYER = "player"
    RUNNING = "running"
    COUNTER = "counter"
    DEALER = "dealer"
    WILD = "wild"

    NAMES = "names"
    ROUND = "round"
    GAME = "game"
    """The first round of another game."""
    START = "start"
    SUBTOTAL = "subtotal"
    TOTAL = "total"

    NOTE = "note"


COLUMN_ROLES = (Role.PLAYER, Role.RUNNING, Role.COUNTER, Role.DEALER, Role.WILD, Role.NOTE)
ROW_ROLES = (Role.NAMES, Role.ROUND, Role.GAME, Role.START, Role.SUBTOTAL, Role.TOTAL, Role.NOTE)

_PLAYER = (
    r"players?|names?|jugador(es|a)?|nombres?|spieler|joueurs?|noms?|giocator[ei]|jogador(es)?"
    r"|nome|speler|naam|gracz|imię|игрок|имя"
)
_GAME = r"games?|partidas?|juego|spiel|partie|partita|jogo|spel|gra|игра"
_SUBJECTS = {
    "players": _PLAYER,
    "games": _GAME,
    "scores": r"scores?|points?|pts|punt(os|i|en|uación)|punkt[ey]|pontos|poäng|wynik|очки",
    "occasions": r"month|mes|day|when|where|place|d[ií]a|tag|jour|giorno|dag|dzień|nap|päivä|день",
}
_TOTAL = (
    r"((grand|final|running) ?)?totals?( (score|point)s?| final| général)?|sum|final( scores?)?"
    r"|totale[sn]?|totaux|totaal|totalt|summ[ae]|suma|somm[ae]|gesamt|insgesamt|endstand|razem"
    r"|celkem|összesen|yhteensä|toplam|i alt|итого|всего|σύνολο|合計|合计|总计|합계"
)
_HEADINGS = {
    Role.COUNTER: rf"(round|hand|deal|rd|rnd)s?( (no|nr|number))?|no|nr|number|{_PLAYER}"
    r"|rondas?|runde|runda|ronde|manche|rodada|раунд",
    Role.DEALER: r"dealers?|dealt by|reparte|repartidor|geber|donneur|mazziere",
    Role.WILD: r"wilds?( ?(card|rank)s?)?|comod[ií]n",
    Role.NOTE: r"(note|comment|remark|date|time|winner|nota|fecha)s?|went out|datum|ganador"
    r"|id|σ|diff(erence)?|gap|lead|margin|diferencia|differenz",
    Role.TOTAL: _TOTAL,
}
_LABELS = {
    Role.SUBTOTAL: r"sub ?totals?( (score|point)s?)?|zwischensumme|zwischenstand|sous total",
    Role.TOTAL: _TOTAL,
    Role.START: r"start(ing totals?)?|(brought|carried) (forward|over)|inicio|übertrag",
}
_CALENDARS = (
    "monday tuesday wednesday thursday friday saturday sunday",
    "lunes martes miércoles miercoles jueves viernes sábado sabado domingo",
    "montag dienstag mittwoch donnerstag freitag samstag sonntag",
    "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "lunedì martedì mercoledì giovedì venerdì sabato domenica",
    "segunda terça quarta quinta sexta sábado domingo",
    "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
    "måndag mandag tisdag tirsdag onsdag torsdag fredag lördag lørdag söndag søndag",
    "poniedziałek pn wtorek wt środa czwartek piątek pt sobota sb niedziela nd",
    "pondělí úterý středa st čtvrtek čt pátek sobota neděle",
    "понедельник пн вторник вт среда четверг чт пятница пт суббота сб воскресенье вс",
    "january february march april may june july august september october november december",
    "first second third fourth fifth sixth seventh eighth ninth tenth",
    "primera segunda tercera cuarta quinta sexta séptima octava novena décima",
    "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx",
)


@lru_cache(maxsize=4096)
def heading_of(text: str) -> Role | None:
    return Role.COUNTER if text in ("#", "№") else _role_among(_HEADINGS, text)


@lru_cache(maxsize=4096)
def label_of(text: str) -> Role | None:
    return _role_among(_LABELS, text)


def heads(what: str, text: str) -> bool:
    return re.fullmatch(_SUBJECTS[what], _bare(text)) is not None


def names_a_game(text: str) -> bool:
    """As "Game 2" and "Second game" do."""
    return re.fullmatch(rf"({_GAME}) #?\d+\b.*|\S+ ({_GAME})", _bare(text)) is not None


def is_numbered_player(text: str) -> bool:
    return re.fullmatch(rf"({_PLAYER}|p|team|seat) ?\d", _bare(text)) is not None


def are_occasions(texts: Sequence[str]) -> bool:
    """Whether all are days, months or ordinals of one language. They may be names even so."""
    starts = {_bare(text).removesuffix(" feira") for text in texts}
    return bool(starts) and any(
        all(
            start in words or (len(start) > 1 and any(word.startswith(start) for word in words))
            for start in starts
        )
        for words in map(str.split, _CALENDARS)
    )


def _role_among(forms: dict[Role, str], text: str) -> Role | None:
    words = _bare(text)
    return next((role for role, form in forms.items() if re.fullmatch(form, words)), None)


@lru_cache(maxsize=64)
def _bare(text: str) -> str:
    return " ".join(text.lower().replace("_", " ").replace("-", " ").split()).rstrip(":.# ")
