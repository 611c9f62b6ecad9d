"""Play, score and study the family card game 5000 Rummy."""
