"""The players, from weakest to strongest."""
