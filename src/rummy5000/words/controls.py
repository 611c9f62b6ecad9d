"""The characters that no text from outside may bring in."""

import re

# What a terminal would obey or fail to encode, and what would reorder the text printed after it.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
