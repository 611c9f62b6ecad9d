"""One table, with no I/O inside, which the server, a browser and the terminal all run."""
