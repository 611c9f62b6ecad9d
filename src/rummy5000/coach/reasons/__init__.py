"""Why a turn is good. Each sentence is a fact that the engine can confirm as a player reads it."""
