"""A family room: who belongs to it, and what each of them may change. It has no I/O."""
