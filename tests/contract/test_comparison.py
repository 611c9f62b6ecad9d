"""The contract can fail: each recording is held against damaged copies of itself."""

import pytest

from contract.comparison import breaks, same_type
from contract.recordings import SURFACES, released


def damaged(value):
    """Copies that each lack one key, or have one value of another type."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from (value | {key: worse} for worse in damaged(inner))
    elif isinstance(value, list) and value:
        yield from ([worse] for worse in damaged(value[0]))
    yield 1 if isinstance(value, str | bool) else "1"


def grown(value):
    if isinstance(value, dict):
        return {key: grown(inner) for key, inner in value.items()} | {"added": 1}
    return [{"kind": "added"}, *map(grown, value)] if isinstance(value, list) else value


@pytest.mark.parametrize("name", SURFACES)
def test_additions_pass_and_any_removal_or_change_of_type_fails(name):
    _, alike = SURFACES[name]
    recording = released(name)
    assert list(breaks(recording, grown(recording), alike)) == []
    for key, entry in recording.items():
        for worse in damaged(entry):
            assert any(breaks(entry, worse, alike, (key,))), worse


@pytest.mark.parametrize(
    ("change", "passes"),
    [
        ({"reason": "Wait for Bob, please."}, True),
        ({"reason": "turn.not_yours"}, False),
        ({"reason": "It is %(name)s’s turn."}, False),
        ({"reason": "It is {name}’s turn."}, False),
        ({"reason": "Todavía no te toca."}, False),
        ({"reason": {"key": "It is Bob’s turn."}}, False),
        ({"code": "not_now"}, False),
    ],
)
def test_a_sentence_may_be_reworded_in_english_but_a_code_may_not(change, passes):
    refusal = {"code": "not_your_turn", "reason": "It is Bob’s turn."}
    assert any(breaks(refusal, refusal | change, same_type)) is not passes
