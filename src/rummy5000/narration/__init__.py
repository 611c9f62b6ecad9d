"""The game in words: one narrator for the browser, the coach and the terminal."""
