import pytest

from rummy5000.engine.choices import with_cards, with_depth
from support.decks import stacked_round


def test_a_view_holds_no_card_that_its_seat_has_not_seen():
    round_ = stacked_round("2C 9D 5H", "3S JD 6H KC", stock="QD 8C", moves="draw; discard 9D")
    for seat in (1, None):
        assert not any(card in repr(round_.view(seat)) for card in ("5H", "QD", "8C"))
    assert round_.view(0).history[0].cards == ("QD",)
    assert (round_.view(0).legal_moves, round_.view(None).hand) == ((), ())


def test_views_are_equal_wherever_the_seat_has_seen_the_same():
    one = stacked_round("2C 9D 5H", "3S JD 6H KC", pile="4D", stock="QD", moves="draw; discard 9D")
    two = stacked_round("2C 9D AS", "3S JD 6H KC", pile="4D", stock="8C", moves="draw; discard 9D")
    assert one.view(1) == two.view(1)
    assert one.view(0) != two.view(0)


def test_a_copy_goes_its_own_way():
    round_ = stacked_round("2C 3C 4C", "7S", moves="draw")
    before, copy = round_.view(0), round_.copy()
    copy.play("meld 2C 3C 4C")
    assert (round_.view(0), copy.scores()) == (before, [15, 0])


def test_there_is_no_view_of_a_seat_that_is_not_there():
    with pytest.raises(ValueError, match="no seat 2"):
        stacked_round("2C", "7S").view(2)


def test_chosen_cards_give_each_reading_or_the_reason_why_none():
    round_ = stacked_round("4C 9H 10H 7D KD", "7S", moves="draw")
    plays = with_cards(round_, ["9H", "10H", "7D"]).plays
    assert [str(play.moves[0]) for play in plays] == ["meld 7D=8H 9H 10H", "meld 9H 10H 7D=JH"]
    assert "neither a set" in str(with_cards(round_, ["9H", "10H", "KD"]).why_not)
    assert with_cards(round_, ["7D"]).discard_warning == "wild"


def test_a_depth_gives_its_debt_and_a_way_to_pay_or_the_reason_why_not():
    moves = "draw; discard JC; draw; discard 3D"
    round_ = stacked_round("2C 9D 9H", "7S", pile="9C", stock="JC 3D", moves=moves)
    deep = with_depth(round_, 3)
    assert (deep.cards, deep.debt) == (("9C", "JC", "3D"), "9C")
    assert [str(move) for move in deep.way] == ["meld 9C 9D 9H"]
    assert "must meld the J♣" in str(with_depth(round_, 2).why_not)
