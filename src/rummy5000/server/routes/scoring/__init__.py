"""Scorepads, score sheets and standings."""
