"""What a store offers and returns, whether it is a server's database or a phone's browser."""
