"""What each decision of a game cost, and how the cards fell. docs/coach.md has the method."""

from rummy5000.coach.review.findings import Findings, Mistake, review_seat
from rummy5000.coach.review.reviewer import Reviewer

__all__ = ["Findings", "Mistake", "Reviewer", "review_seat"]
