"""What the replay and review pages are served: a game to study, and its rounds as JSON."""
