"""An open database: its threads, its deadlines, and commits in groups."""
