"""Judging a position without looking ahead."""
