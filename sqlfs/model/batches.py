"""How many documents to answer for at a time."""

from sqlfs.db.engine import Engine
from sqlfs.settings import Model

#: Batches this small keep the pairs of documents in the processor's cache.
BATCH_DOCS = 1024
#: Each batch reads all postings, so a large corpus is better served by fewer, larger batches.
LARGEST_BATCH = 16_384
#: An exact search can pair a query with every document. A batch's pairs fit in this many bits.
EXACT_BITS = 22
#: Within these their sums stay in the cache, which pays while a batch has over a hundred queries.
CACHED_BITS = 20
#: This bounds the pairs of another search, which seldom uses all of its budget.
BUDGETED_PAIRS = 12_000_000
#: A learner's batch holds a probability for each document and class.
BATCH_CELLS = 1_200_000


def size(engine: Engine, model: Model, searched: int, neighbors: int, has_learner: bool) -> int:
    """For a search of so many documents for so many neighbours, either of which may be 0."""
    most = _for_search(engine, model, searched, neighbors)
    if has_learner:
        most = min(most, BATCH_CELLS // engine.value("select count(*) from classes") + 1)
    return engine.sized(most)


def _for_search(engine: Engine, model: Model, searched: int, neighbors: int) -> int:
    if not (searched and neighbors):
        return LARGEST_BATCH
    if model.exact:
        # Each key's range has a place for NULL too.
        bits = (searched + 1).bit_length()
        is_cached = CACHED_BITS - bits >= 7
        return (1 << max((CACHED_BITS if is_cached else EXACT_BITS) - bits, 4)) - 2
    sql = "select internal.posting_budget($k, $searched)"
    budget: int = engine.value(sql, k=neighbors, searched=searched)
    most = max(BUDGETED_PAIRS // min(budget, searched), 16)
    return min(max(BATCH_DOCS, searched // 16), LARGEST_BATCH, most)
