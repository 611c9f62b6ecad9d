"""From a file's bytes to rows of text, whatever saved it.

A few bytes of a workbook can stand for millions of cells, and the libraries that read workbooks
unfold them all before they can be counted. These readers yield one cell at a time, to a budget.
"""
