"""What a table is: its set-up, the events of its log, and its state."""
