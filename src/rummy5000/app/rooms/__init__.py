"""Family rooms."""
