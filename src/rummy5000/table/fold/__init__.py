"""From a log of events to a table's state."""
