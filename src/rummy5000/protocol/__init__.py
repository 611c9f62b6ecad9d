"""What travels between a table and its clients, as types."""
