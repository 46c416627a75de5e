"""The documents and their counts: loading, removing and checking them."""
