"""Looking ahead: plans for a turn, guesses at hidden cards, and playouts."""
