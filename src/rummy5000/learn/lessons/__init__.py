"""Short lessons, each one stacked round against a scripted bot, under any house rules."""
