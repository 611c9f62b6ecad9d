import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummy5000 import AmbiguousMove, IllegalMove, MalformedMove
from support.decks import legal, refused, stacked_round, table


def mid_turn():
    """Sevens are wild. The table holds 3♦ 4♦ and a wild as the 5♦, then three queens."""
    hand = "AC 3D 4D 7C QC QD QS 7D 7H 8H 9H 10H JH 5D 2D QH"
    moves = "draw; meld 3D 4D 7C; meld QC QD QS"
    return stacked_round(hand, "7S", stock="8C", moves=moves, deal_ace=15)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  MELD 8h,  9♥\ufe0f th ", "meld 8H 9H 10H"),
        ("meld 10H 8H 9H", "meld 8H 9H 10H"),
        ("meld JH 8H 10H 9H", "meld 8H 9H 10H; lay JH m3 high"),
        ("meld 8H 7D 10H", "meld 8H 7D=9H 10H"),
        ("meld 7D 9H 10H", "meld 7D=8H 9H 10H"),
        ("meld 9H 10H 7D", "meld 9H 10H 7D=JH"),
        ("meld 8H 8C 7H", "meld 8H 8C 7H=8"),
        ("meld 7D = 8 7H 8H", "meld 7D=8 7H=8 8H"),
        ("lay 2d M1", "lay 2D m1 low"),
        ("lay QH m2", "lay QH m2"),
        ("steal 5D m1", "steal 5D m1.3"),
        ("discard A♣", "discard AC"),
    ],
)
def test_loose_input(typed, meant):
    round_ = mid_turn()
    round_.play(typed)
    assert "; ".join(str(move) for _, move in round_.moves[3:]) == meant


@pytest.mark.parametrize(
    ("typed", "reading"),
    [("lay 7D m1", "lay 7D m1 low"), ("meld 8H 7D 7H", "meld 8H 7D=8 7H=8")],
)
def test_an_ambiguous_move_lists_its_readings(typed, reading):
    with pytest.raises(AmbiguousMove, match=reading) as error:
        mid_turn().play(typed)
    for offered in error.value.readings:
        mid_turn().play(offered)


@pytest.mark.parametrize(
    "typed",
    ["", "shuffle", "take", "take 0", "take two", "discard 1H", "lay 2D", "draw 2", "x" * 10**6],
)
def test_malformed_text(typed):
    with pytest.raises(MalformedMove):
        mid_turn().play(typed)


@pytest.mark.parametrize(
    ("typed", "code", "reason"),
    [
        ("discard KS", "not_in_hand", "The K♠ is not in your hand."),
        ("meld 8H 9H", "not_a_meld", "A new meld needs at least three cards."),
        ("meld 8H=8 8C 7H", "not_wild", "The 8♥ is not wild"),
        ("lay 8H m9", "no_such_meld", "the table has 2"),
        ("lay 2D m1 high", "does_not_fit", "does not fit that end"),
        ("steal QH m2", "no_wild_there", "There is no wild in"),
        ("steal 8H m1", "cannot_steal", "the 2♦ or 5♦ could"),
    ],
)
def test_a_refusal_gives_its_reason(typed, code, reason):
    assert refused(mid_turn(), typed) == code
    with pytest.raises(IllegalMove, match=reason):
        mid_turn().play(typed)


def test_a_long_meld_is_refused_whole():
    round_ = stacked_round("2C 3C 4C", "7S", stock="5C", moves="draw", last_card="forbid")
    assert (refused(round_, "meld 2C 3C 4C 5C"), table(round_)) == ("cannot_finish", [])


def test_plays_that_differ_only_in_their_wilds_are_listed_once_and_all_accepted():
    round_ = mid_turn()
    assert [move for move in legal(round_) if move.startswith("lay 7") and "m2" in move] == [
        "lay 7D m2"
    ]
    round_.play("lay 7H m2")
    assert table(round_)[1] == "QC QD QS 7H=Q"


WORDS = "draw take meld lay steal discard rummy pass m1 m2 m1.3 m0 m999 low high 1 99999999999 = 7D"
CARDS = "7H 7D=8 7H=9H 7D=AH 8H 8C 9H 10H JH QH 2D 5D AC JK"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.text()
    | st.builds(
        lambda verb, words: " ".join([verb, *words]),
        st.sampled_from(["meld", "meld", "lay", "steal", "take", "discard", "rummy"]),
        st.lists(st.sampled_from(f"{WORDS} {CARDS}".split()) | st.text(max_size=3), max_size=5),
    )
)
def test_any_text_is_a_move_or_a_clear_refusal(text):
    round_ = mid_turn()
    before = round_.view(0)
    try:
        round_.play(text)
    except IllegalMove:
        assert round_.view(0) == before
    else:
        assert len(round_.view(0).history) > len(before.history)
