"""Many small things that are wanted again later, in order, and need not wait in memory."""

import pickle
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile

#: Items are written this many at a time, and stay in memory up to this many bytes.
CHUNK, HELD_BYTES = 200, 8 << 20


class Spool[Item]:
    """A list to append to and then to go through, in a nameless temporary file once it is large."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(HELD_BYTES)  # noqa: SIM115 (it goes with the spool)
        self._chunks = 0
        self._latest: list[Item] = []

    def __del__(self) -> None:
        self._file.close()

    def append(self, item: Item) -> None:
        self._latest.append(item)
        if len(self._latest) == CHUNK:
            pickle.dump(self._latest, self._file)
            self._chunks, self._latest = self._chunks + 1, []

    def __iter__(self) -> Iterator[Item]:
        self._file.seek(0)
        for _ in range(self._chunks):
            yield from pickle.load(self._file)
        yield from self._latest
