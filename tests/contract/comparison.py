"""Whether today's JSON keeps all that a recording of the release holds. Additions pass."""

import re

# A client branches on these, so their values are fixed as well as their types.
CODES = {"type", "kind", "code", "phase", "step", "status", "offence", "calls", "speed", "media"}
SENTENCES = {"text", "prompt", "reason", "recap", "words", "trouble", "why", "how", "detail"}
SENTENCES |= {"why_not", "discard_why_not", "way_text"}
ENGLISH_SENTENCE = re.compile(r"[A-Z0-9“][^{}%_<>¿¡áéíóúñ]* [^{}%_<>¿¡áéíóúñ]*[.!?…]”?")


def same_value(released, now, _path):
    return type(now) is type(released) and now == released


def same_type(released, now, path):
    key = path[-1]
    is_invitation = path[-2:] == ("table", "code") or path[0].endswith("/invite")
    if key in CODES and not is_invitation:
        return same_value(released, now, path)
    if key in SENTENCES and is_sentence(released):
        return is_sentence(now)
    return type(now) is type(released)


def is_sentence(value):
    return isinstance(value, str) and bool(ENGLISH_SENTENCE.fullmatch(value))


def breaks(released, now, alike, path=()):
    """A line for each thing that has gone or changed. `alike` compares strings and numbers."""
    place = " > ".join(path)
    if isinstance(released, dict) and isinstance(now, dict):
        for key, value in released.items():
            if key in now:
                yield from breaks(value, now[key], alike, (*path, key))
            else:
                yield f"{place}: {key} has gone"
    elif isinstance(released, list) and isinstance(now, list):
        for item in released:
            tries = [list(breaks(item, other, alike, path)) for other in now]
            yield from min(tries, key=len, default=[f"{place}: is empty"])
    elif not alike(released, now, path):
        yield f"{place}: was {released!r:.200}, and is {now!r:.200}"
