"""The text of a source's files, with an account of how they were read and repaired."""

import codecs
import io
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice
from typing import BinaryIO

from sqlfs.sources import limits
from sqlfs.sources.intake import Intake, UnreadableError
from sqlfs.text import charsets, garbling
from sqlfs.text.charsets import GarbledError
from sqlfs.text.charsets import read_text as read_text

BLOCK = 2**18
#: How much of a file is looked at to name its encoding.
SAMPLE = 2**16
#: A named encoding may leave this share of a file's bytes undecodable, or one cut character.
MOST_DAMAGE = 0.01
CUT_CHARACTER = 3
#: With this many different bytes beyond ASCII, a file gets no benefit of the doubt from its folder.
SELF_EVIDENT = 40
#: The evidence of a folder is the first stretches of this many files.
POOLED_FILES = 1000
POOLED_BYTES = 64

#: Stands for one undecodable byte. No decoder yields a lone surrogate, so it can be counted.
DAMAGE = "\udfff"


def _mark_damage(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return DAMAGE * (error.end - error.start), error.end


codecs.register_error("sqlfs.mark", _mark_damage)


class Decoder:
    """Decodes one file, and refuses it unless the result is text."""

    def __init__(
        self, sample: bytes, size: int, intake: Intake, detect: Callable[[bytes], str]
    ) -> None:
        self._sample, self._intake, self._damaged, self._example = sample, intake, 0, ""
        self._allowance = max(size * MOST_DAMAGE, min(CUT_CHARACTER, size / 4))
        self.encoding = ""
        stated, form = intake.reading.encoding, charsets.unicode_form(sample)
        if stated:
            self.encoding = _as_stated(charsets.codec(stated), form, sample)
        elif form:
            self.encoding = form
        else:
            clues = charsets.evidence([sample])
            try:
                self.encoding = detect(clues)
            except GarbledError as error:
                raise self._refusal(self._if_wide() or error.likely) from None

    def mend(self, text: str) -> str:
        """Text without NUL padding, and with U+FFFD for each damaged byte."""
        is_legacy = not (self.encoding.startswith("utf") or text.isascii())
        if is_legacy and self.encoding in garbling.WESTERN and not self._intake.reading.encoding:
            self._check_western(text)
        if DAMAGE in text:
            self._count_damage(text.count(DAMAGE))
            text = text.replace(DAMAGE, "\ufffd")
        if is_legacy and not self._example:
            self._example = charsets.example(text)
        return text.replace("\0", "").removeprefix("\ufeff")

    def report(self, name: str) -> None:
        """Tell the user of an encoding that is not Unicode, and of any repair."""
        if self._example:
            self._intake.tally(f"Read as {self.encoding}", f"{name} ({self._example})")
        if self._damaged:
            self._intake.tally("Repaired, with U+FFFD for each damaged byte", name)

    def _count_damage(self, size: int) -> None:
        """Slight damage is repaired, but only under an encoding that the user has named."""
        self._damaged += size
        is_slight = self._damaged <= self._allowance
        stated, remembered = self._intake.reading.encoding, self._intake.remembered.encoding
        if is_slight and (stated or (remembered and charsets.codec(remembered) == self.encoding)):
            return
        if is_slight and self.encoding not in garbling.WESTERN:
            raise self._refusal(self.encoding)
        clues = charsets.evidence([self._sample])
        raise self._refusal(self._if_wide() or charsets.likely_encoding(clues))

    def _check_western(self, text: str) -> None:
        """Any bytes pass for Western text, so each part of a file is checked by itself."""
        clues = charsets.evidence([text.encode(self.encoding, "replace")])
        if garbling.is_alien(text) or garbling.has_oddities(clues.decode(self.encoding), 1):
            odd = [one for one in clues.split() if garbling.is_garbled(one, self.encoding)]
            raise self._refusal(self._if_wide() or charsets.likely_encoding(charsets.evidence(odd)))

    def _if_wide(self) -> str | None:
        """Chinese in UTF-16 has too few NULs for chardet, but its line ends give it away."""
        sample = self._sample[:SAMPLE]
        wide = charsets.byte_order(sample, "utf-16")
        text = sample.decode(wide, "replace")[:-1]
        return wide if "\n" in text and "\ufffd" not in text and "\0" not in text else None

    def _refusal(self, likely: str | None) -> UnreadableError:
        if not self._intake.reading.encoding or likely not in (None, self.encoding):
            detail = advice(self._sample[:SAMPLE], likely, likely == self.encoding)
        else:
            detail = f"is not valid {self.encoding}, and too damaged to repair (check --encoding)"
        return UnreadableError("undecodable", detail)


def folder_decoder(
    contents: Callable[[], Iterable[bytes]], intake: Intake
) -> Callable[[bytes, str], str]:
    """What decodes each file of a folder. `contents` gives them all, should one say too little."""

    @cache
    def pooled() -> list[bytes]:
        legacy = (data for data in contents() if _needs_detection(data))
        return [charsets.evidence([data], POOLED_BYTES) for data in islice(legacy, POOLED_FILES)]

    @cache
    def shared(accents: bool) -> str | None:
        # Chinese files say nothing about a Western one among them.
        alike = filter(charsets.are_accents, pooled()) if accents else pooled()
        try:
            return charsets.detect(charsets.evidence(alike), intake.remembered.encoding)
        except GarbledError as error:
            # A damaged file spoils the evidence. It will be refused in its turn, and by its name.
            return error.likely if error.likely in charsets.USUAL else None

    def detect(clues: bytes) -> str:
        likely = None
        try:
            if charsets.is_telling(clues):
                return charsets.detect(clues, intake.remembered.encoding)
        except GarbledError as error:
            # A single sentence of Chinese is now and then taken for Korean or Japanese.
            if (likely := error.likely) == "utf-8" or charsets.variety(clues) >= SELF_EVIDENT:
                raise
        if found := shared(charsets.are_accents(clues)):
            return found
        raise GarbledError(likely)

    def decode(data: bytes, name: str) -> str:
        decoder = Decoder(data, len(data), intake, detect)
        text = decoder.mend(data.decode(decoder.encoding, "sqlfs.mark"))
        decoder.report(name)
        return text

    return decode


def decode_lines(file: BinaryIO, name: str, intake: Intake) -> Iterator[str]:
    """The lines of a file of any size, with their line ends."""
    size = file.seek(0, io.SEEK_END)
    detect = partial(charsets.detect, remembered=intake.remembered.encoding)
    decoder = Decoder(_sample(file), size, intake, detect)
    file.seek(0)

    def blocks() -> Iterator[io.StringIO]:
        with io.TextIOWrapper(file, decoder.encoding, "sqlfs.mark", newline="") as text:
            while block := text.read(BLOCK):
                rest = text.readline(limits.DOCUMENT)
                if len(rest) == limits.DOCUMENT:
                    detail = f"has a line {limits.exceeded(limits.DOCUMENT)}"
                    raise UnreadableError("too large", detail)
                yield io.StringIO(decoder.mend(block + rest), newline="")
        decoder.report(name)

    return chain.from_iterable(blocks())


def advice(sample: bytes, likely: str | None, damaged: bool = False) -> str:
    """A phrase on what is wrong with some bytes, and on what `--encoding` would make of them."""
    if likely is None:
        return "is not text in a known encoding (name one with --encoding)"
    text = sample.decode(likely, "replace")
    if damaged or "\ufffd" in text[:-1]:
        return (
            f"looks like {likely} with damaged bytes (--encoding {likely} loads it with U+FFFD "
            f"in their place, if they are under {MOST_DAMAGE:.0%})"
        )
    return f"looks like {likely} (--encoding {likely} reads it as {charsets.example(text)})"


def _as_stated(stated: str, form: str | None, sample: bytes) -> str:
    """The encoding that was named, except for a file that shows itself to be Unicode."""
    # ASCII shows nothing, since some encodings are written in it.
    if form in ("utf-16", "utf-32") or (form == "utf-8" and not sample.isascii()):
        return form
    if stated in ("utf-16", "utf-32"):
        # With no mark, Python's decoders need to be told the byte order.
        return charsets.byte_order(sample[:SAMPLE], stated)
    return stated


def _needs_detection(data: bytes) -> bool:
    return not charsets.unicode_form(data) and not garbling.is_binary(data)


def _sample(file: BinaryIO) -> bytes:
    """The first lines that say anything about the encoding, however far in they are."""
    file.seek(0)
    start = file.read(SAMPLE) + file.readline(limits.DOCUMENT)
    # Where NULs stand is the evidence for UTF-16, so nothing may be left out around them.
    start = start if 0 in start else _without_ascii_lines(start)
    rest = b""
    while len(rest) < SAMPLE and (block := file.read(BLOCK)):
        rest += _without_ascii_lines(block + file.readline(limits.DOCUMENT))
    return start + rest


def _without_ascii_lines(block: bytes) -> bytes:
    lines = () if block.isascii() else block.splitlines(keepends=True)
    return b"".join(line for line in lines if not line.isascii())
