"""Hints, and the reasons for them."""
