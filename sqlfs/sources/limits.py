"""Sizes far above real use, at which a source is refused before it fills memory or disk."""

MEGABYTE = 2**20

#: One file of a folder, in bytes, or one line or cell of a table, in characters.
DOCUMENT = 64 * MEGABYTE
#: A JSON array, which unlike JSON Lines is parsed whole.
JSON_ARRAY = 1024 * MEGABYTE
#: What one archive, workbook or compressed file unpacks to.
UNPACKED = 32 * 1024 * MEGABYTE
#: The memory that opening a workbook may take: this much, and so many times the file's size.
WORKBOOK, WORKBOOK_GROWTH = 512 * MEGABYTE, 100
#: Archives and compressed files inside one another.
NESTING = 4


def exceeded(limit: int) -> str:
    """The words for a size above `limit`."""
    return f"over the limit of {limit // MEGABYTE:,} MB"
