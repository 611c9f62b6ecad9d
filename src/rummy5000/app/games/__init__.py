"""Tables: making them, finding them, and keeping them going."""
