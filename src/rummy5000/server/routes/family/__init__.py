"""The family room, and reaching people in other homes."""
