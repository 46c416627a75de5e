"""Fitting a session's threads, batches and buffers to the memory that it may use."""

from sqlfs.db.duck import DuckDB

MEGABYTE = 2**20
#: A thread needs this much to get by, and this much for batches of their usual size.
LEAST_FOR_THREAD, USUAL_FOR_THREAD = 200 * MEGABYTE, 600 * MEGABYTE
BYTES_FOR_CHARACTER = 100

_LIMIT = "select parse_formatted_bytes(current_setting('memory_limit'))"


def fit_to_limit(db: DuckDB, has_limit: bool) -> None:
    """Take no more threads, and no larger batches, than the limit has room for."""
    limit, threads = db.query(f"{_LIMIT}, current_setting('threads')").rows[0]
    db.threads = max(min(threads, limit // LEAST_FOR_THREAD), 1)
    db.room = min(limit / db.threads / USUAL_FOR_THREAD, 1)
    db.ceiling = None if has_limit else limit
    if db.threads < threads:
        db.query(f"set threads = {db.threads}")


def follow_input(db: DuckDB, characters: int, longest: int) -> None:
    """With no limit given, set one that grows with the texts read and with the warehouse.

    DuckDB would keep every table that a load passes through, though each is read only once.
    """
    stored = db.path.stat().st_size if db.path.is_file() else 0
    # A text's list of tokens cannot spill, and takes many times the text's room.
    unspillable = BYTES_FOR_CHARACTER * min(db.threads * longest, characters)
    shares = max(db.threads, 2, (stored + 2 * characters) // USUAL_FOR_THREAD + 1)
    shares += unspillable // USUAL_FOR_THREAD
    if db.ceiling and (wanted := min(shares * USUAL_FOR_THREAD, db.ceiling)) != db.own_limit:
        db.query(f"set memory_limit = '{wanted} bytes'")
        db.own_limit = wanted
