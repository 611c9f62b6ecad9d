"""The kinds of mistake. A mistake's kind follows from its reason, so the two always agree."""

from collections.abc import Sequence
from typing import NamedTuple

from rummy5000.coach.reasons.sentences import Reason
from rummy5000.engine.core.moves import Move
from rummy5000.words import Text, t


class Fault(NamedTuple):
    title: Text
    theme: str | None = None  # of the puzzles that practise it


FAULTS = {
    "missed_out": Fault(t("Missed going out"), "go_out"),
    "early_end": Fault(t("Ended the round too soon")),
    "missed_steal": Fault(t("Missed a steal"), "steal"),
    "missed_pickup": Fault(t("Missed a pickup"), "deep_pickup"),
    "shallow_pickup": Fault(t("Did not dig deep enough"), "deep_pickup"),
    "deep_pickup": Fault(t("Dug too deep"), "deep_pickup"),
    "poor_pickup": Fault(t("A poor pickup")),
    "missed_call": Fault(t("Missed a “Rummy!”")),
    "poor_call": Fault(t("A call not worth making")),
    "missed_float": Fault(t("Missed floating"), "floating"),
    "points_in_hand": Fault(t("Left points in hand")),
    "exposed_wild": Fault(t("A wild in harm’s way"), "wild_placement"),
    "too_soon": Fault(t("Played too soon")),
    "poor_discard": Fault(t("A costly discard")),
    "other": Fault(t("A better way to play it")),
}


def fault_of(reasons: Sequence[Reason], played: Move, better: Move) -> str:
    """A key of `FAULTS`, from the reasons and the first moves on which the two turns part."""
    said = {reason.kind for reason in reasons}
    if "goes_out" in said:
        return "missed_out"
    if "plays_on" in said:
        return "early_end"
    if "steals" in said:
        return "missed_steal"
    if (played.kind == "rummy") != (better.kind == "rummy"):
        return "poor_call" if played.kind == "rummy" else "missed_call"
    if better.count > played.count:
        return "shallow_pickup" if played.count else "missed_pickup"
    if better.count < played.count:
        return "deep_pickup" if played.count > 1 else "poor_pickup"
    if "exposes" in said:
        return "exposed_wild"
    if "floats" in said:
        return "missed_float"
    if "scores" in said:
        return "points_in_hand"
    if "holds" in said:
        return "too_soon"
    if "discard" in said or played.kind == better.kind == "discard":
        return "poor_discard"
    return "other"
