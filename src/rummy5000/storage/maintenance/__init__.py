"""What is done to a database as a whole: holding it, copying it, and moving it."""
