"""Folders, tables and archives as a stream of documents. `reader.Reader` is the way in."""
