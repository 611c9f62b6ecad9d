"""Scorepads and score sheets."""
