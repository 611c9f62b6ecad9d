"""The names of the network's inputs, in the order in which features.py gives them."""

# Weights carry this, so raise it whenever a feature is added, moved or changes its meaning.
FEATURES_VERSION = 1

_REACH = "top_chance any_chance cards aces wilds"
_THIEF = "thief_shown thief_in_pile thief_unseen no_thief thief_held"
_GROUPS = {
    "house": """two_players three_players two_packs wild_aces going_out_bonus deduct_hand
        last_card_goes_out keep_a_card steals stolen_wild_is_debt top_discard_is_debt calls
        wild_value ace_value high_value players laps""",
    "round": """drawing over went_out offer next_to_play turns_to_wait stock stock_laps pile
        pile_up_to_4 top_is_wild top_is_ace top_is_high unseen unseen_wilds unseen_aces""",
    "hand": """size empty one_card two_cards three_cards wilds a_wild two_wilds aces an_ace
        ready_aces partnered_aces aces_near_a_meld two_aces ready partnered in_pairs loose
        none_loose one_loose near_a_meld high_cards outs loose_partners ace_outs ace_partners
        aces_as_outs aces_nearby pile_aces_nearby pile_near_aces pile_partners""",
    "pile_now": _REACH,
    "pile_after_draw": _REACH,
    "table": """melds room safe_places a_safe_place risky_places unseen_fits unseen_aces_fit
        pile_fits own_aces_beyond own_cards_beyond live_aces_beyond shown_aces_beyond pile_aces
        pile_wilds aces pile_pairs pile_ranks_live""",
    "own_wilds": _THIEF,
    "others_wilds": _THIEF,
    "thieves": """strike_at_once of_own_unseen of_own_untried of_others_unseen
        next_to_those_of_own of_others_held of_own_shown""",
    "next": """size empty one_card two_cards three_cards hidden hidden_up_to_3 wilds aces ready
        ready_aces partnered partnered_aces loose likely_fits likely_aces_fit likely_wilds
        likely_aces""",
    "next_pile": _REACH,
    "next_pile_with_wild": _REACH,
    "others": "fewest_cards fewest_up_to_3 floating cards shown_wilds shown_aces",
}
FEATURE_NAMES = tuple(f"{group}.{name}" for group, text in _GROUPS.items() for name in text.split())
