"""What each decision of a game cost, and how the cards fell. docs/coach.md has the method."""

from rummy5000.learn.review.findings import Findings, Mistake, review_seat

__all__ = ["Findings", "Mistake", "review_seat"]
