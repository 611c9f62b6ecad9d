"""What becomes of stored data: clearing, exporting and erasing."""
