"""What is kept for each visitor."""
