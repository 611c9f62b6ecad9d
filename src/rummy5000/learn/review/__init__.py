"""What each decision of a game cost, and how the cards fell. docs/coach.md has the method."""
