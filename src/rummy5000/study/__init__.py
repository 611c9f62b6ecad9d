"""Where the coach meets the table: what the learn, replay, review and progress pages are given.

These take data and give data, so that a server and a browser can both run them.
"""
