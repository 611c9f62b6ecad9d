"""The names of the networks' inputs, in the order in which features.py and guess.py give them."""

# Weights carry this, so raise it whenever a feature is added, moved or changes its meaning.
FEATURES_VERSION = 3

_REACH = "top_chance any_chance cards aces wilds"
_THIEF = "thief_shown thief_in_pile thief_unseen no_thief thief_held"
_PLAN = """unmelded stuck none_stuck one_stuck two_stuck stuck_with_a_wild out_with_a_wild
    unmelded_aces stuck_aces stuck_aces_with_a_wild draws_out top_goes_out outs_drawn outs_held
    outs_in_pile ace_outs_drawn ace_outs_held ace_outs_in_pile ready_ace_drawn partner_ace_drawn
    partner_aces_held partner_aces_in_pile links_to_aces pile_meld_drawn"""
_THEFT = """thief_held thief_drawn ace_thief later_thief_held later_thief_drawn own_later_thief
    shared_thief ace_thief_in_sight wilds"""
_GROUPS = {
    "house": """two_players three_players two_packs wild_aces going_out_bonus deduct_hand
        last_card_goes_out keep_a_card steals stolen_wild_is_debt top_discard_is_debt calls
        no_runs one_wild pickup_pair last_turns wild_value ace_value high_value players laps""",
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
    "guessed": """wilds_held wild_drawn aces_held ace_drawn fits_held fit_drawn fitting_aces_held
        fitting_ace_drawn one_short_held one_short_aces_held one_short_ace_drawn
        pile_ace_partners_held aces_near_pile_held""",
    "seen": "next_quiet_turns next_draws own_cards own_prizes",
    "own_plan": _PLAN,
    "next_plan": _PLAN,
    "next_pickup": "top_chance any_chance prizes prizes_with_wild",
    "own_thefts": _THEFT,
    "others_thefts": _THEFT,
}
_CLUES = {
    "card": """wild ace high next_to_ace near_live_ace near_shown_ace near_declined_ace fitted
        could_steal could_steal_own was_one_short rank_of_last next_to_last near_last
        rank_of_earlier next_to_earlier near_earlier like_early completes_shown rank_of_shown
        next_to_shown near_shown completes_declined completes_rich rank_of_declined near_declined
        partners_rich two_of_rank_unseen three_of_rank_unseen next_to_unseen completes_unseen
        next_to_table""",
    "next": """hidden hidden_up_to_2 size_up_to_4 share_of_unseen share_of_received received
        discards a_discard quiet_turns quiet declined players stock own_size wilds aces loose
        unseen_wilds unseen_aces had_room fewest_thieves unseen_thieves last_was_prize
        last_was_high""",
}


def _names(groups: dict[str, str]) -> tuple[str, ...]:
    return tuple(f"{group}.{name}" for group, text in groups.items() for name in text.split())


FEATURE_NAMES = _names(_GROUPS)
CLUE_NAMES = _names(_CLUES)
