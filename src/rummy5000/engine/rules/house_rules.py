"""A set of house rules as a whole: how it differs from standard, and whether it can be played."""

from rummy5000.engine.deal import check_deal, deal_count, full_deck
from rummy5000.engine.errors import Misdeal, RulesError
from rummy5000.engine.names import count
from rummy5000.engine.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS, Rules
from rummy5000.engine.rules.options import OPTIONS
from rummy5000.words import Message, t, tc

# Each preset's title alone, and as the title of a set of rules.
_PRESET_TITLES = {
    "standard": (tc("a preset", "Standard"), t("Standard rules")),
    "quick": (tc("a preset", "Quick"), t("Quick rules")),
    "double-aces": (tc("a preset", "Double aces"), t("Double aces rules")),
    "jokers": (tc("a preset", "Hillbilly Rummy"), t("Hillbilly Rummy rules")),
    "penalty": (tc("a preset", "Penalty"), t("Penalty rules")),
    "five-rounds": (tc("a preset", "Five rounds"), t("Five-round rules")),
    "twenty-five-hundred": (tc("a preset", "2500 Rummy"), t("2500 Rummy rules")),
}


def sentence(rules: Rules, key: str) -> Message:
    """One house rule, in words."""
    return OPTIONS[key].sentence(getattr(rules, key))


def moot_options(rules: Rules) -> dict[str, Message]:
    """The keys that have no effect under these rules, each with the reason."""
    return {
        key: moot.reason
        for key, option in OPTIONS.items()
        for moot in option.moot
        if moot.applies(getattr(rules, moot.key))
    }


def changed_keys(rules: Rules) -> list[str]:
    """The keys that make the game differ from standard."""
    moot = moot_options(rules)
    return [key for key in rules.changes() if key not in moot]


def differences(rules: Rules) -> list[Message]:
    """A sentence for each way in which these rules differ from standard."""
    return [sentence(rules, key) for key in changed_keys(rules)]


def preset_of(rules: Rules) -> str | None:
    return next((name for name in PRESETS if Rules.preset(name) == rules), None)


def preset_title(name: str) -> Message:
    return _PRESET_TITLES[name][0]


def rules_title(rules: Rules) -> Message:
    """Such as "Quick rules", or "House rules" for those that are no preset."""
    preset = preset_of(rules)
    return _PRESET_TITLES[preset][1] if preset else t("House rules")


def describe_length(rules: Rules) -> str:
    """For the command line, which is English: "to 5,000", or "to 5,000 or 5 rounds"."""
    limit = f" or {count(rules.rounds, 'round')}" if rules.rounds else ""
    return f"to {rules.target:,}{limit}"


def check_playable(rules: Rules, players: int | None = None) -> None:
    """Raise `RulesError` for values that are each allowed, but together make no game."""
    if players is not None:
        rules.packs_for(players)
    moot = moot_options(rules)
    values = [key for key in OPTIONS if key.startswith("value_") and key not in moot]
    if not any(getattr(rules, key) for key in values):
        raise RulesError(
            t("No card scores anything, so nobody could ever reach {target}.", target=rules.target),
            "value_low",
        )


def misdeal_risk(rules: Rules) -> list[int]:
    """The numbers of players for which the cards can run out during the deal."""
    risky = []
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        try:
            deck = sorted(full_deck(rules, players), key=lambda card: -deal_count(card, rules))
            check_deal(deck, players, rules)
        except Misdeal:
            risky.append(players)
        except RulesError:
            break
    return risky
