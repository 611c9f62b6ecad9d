"""The pocket edition: the server's pages and tables, run in a browser's worker under Pyodide.

docs/pocket.md has the map. Only `browser` touches JavaScript, so the rest runs in any Python.
"""

# There is one visitor, who is the same on every device so that a backup restores anywhere.
VISITOR = "pocket"
