"""From a command to the events that it brings about, or to a refusal."""
