"""What is asked of every request: who sent it, in which language, and whether it may come in."""
