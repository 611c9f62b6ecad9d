"""Why one turn is better than another: claims that hold in the position, and their sentences."""

from rummy5000.coach.reasons.claims import Claim
from rummy5000.coach.reasons.differences import explain
from rummy5000.coach.reasons.wording import in_words

__all__ = ["Claim", "explain", "in_words"]
