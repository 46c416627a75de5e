"""A tree of files as documents, each in the class of the folder directly under the top."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from sqlfs.errors import SourceError
from sqlfs.sources import limits
from sqlfs.sources.decoding import folder_decoder
from sqlfs.sources.intake import Intake, UnreadableError, listing
from sqlfs.sources.records import Document, Skip
from sqlfs.sources.trees import READ_ERRORS, Opener, Tree

LITTER = re.compile(
    r"(^|/)(__MACOSX/|\._|~\$|(\.DS_Store|Thumbs\.db|ehthumbs\.db|desktop\.ini)$)", re.IGNORECASE
)
SPLIT = re.compile(
    r"(?<![a-z])(train(ing)?|test(ing)?|dev|val(id(ation)?)?)(set)?(?![a-z])|训练|测试|验证",
    re.IGNORECASE,
)
FIRST_READ = 2**16


def without_litter(tree: Tree, intake: Intake) -> Tree:
    """The files that a person put there. Hidden ones are reported, the system's are not."""
    kept = []
    for name, opener in tree:
        if LITTER.search(name):
            continue
        if name.startswith(".") or "/." in name:
            intake.skipped.append(Skip(name, None, "hidden"))
        else:
            kept.append((name, opener))
    return kept


def unwrapped(tree: Tree) -> Tree:
    """An archive's files without the top folder, if that only wraps the class folders."""
    while len(subfolders := _subfolders(tree)) == 1 and any(subfolders.values()):
        wrapper = f"{next(iter(subfolders))}/"
        tree = [(name.removeprefix(wrapper), opener) for name, opener in tree]
    return tree


def documents(source: str, tree: Tree, intake: Intake) -> Iterator[Document]:
    """One document a file."""
    if intake.reading.where:
        raise SourceError(f"{source} has no columns for --where. Narrow it with --classes.")
    if intake.labelled:
        _check_classes(source, tree, intake)
    if intake.keep_cells and "text" not in intake.columns:
        intake.columns.append("text")
    decode = folder_decoder(lambda: _contents(tree, intake.labelled), intake)
    for name, opener in tree:
        folder, slash, _ = name.partition("/")
        try:
            label = intake.label_in(folder) if slash else None
            for document in intake.admitted(Document(name, label, None)):
                text = decode(_content(opener), name)
                cells = {"text": text} if intake.keep_cells else None
                yield Document(name, document.label, text, cells=cells)
        except UnreadableError as fault:
            intake.reject(name, folder.strip() if slash else None, fault)


def _contents(tree: Tree, labelled: bool) -> Iterator[bytes]:
    for name, opener in tree:
        if "/" in name or not labelled:
            with suppress(UnreadableError):  # Reported when its turn comes.
                yield _content(opener)


def _content(opener: Opener) -> bytes:
    try:
        with opener() as file:
            # Asking for the whole limit at once would allocate it for every file.
            data = file.read(FIRST_READ)
            if len(data) == FIRST_READ:
                data += file.read(limits.DOCUMENT)
    except READ_ERRORS as error:
        cause = getattr(error, "strerror", None) or error
        raise UnreadableError("unreadable", f"cannot be read ({cause})") from None
    if len(data) > limits.DOCUMENT:
        raise UnreadableError("too large", f"is {limits.exceeded(limits.DOCUMENT)}")
    return data


def _subfolders(tree: Tree) -> dict[str, set[str]]:
    """Each top folder, with the folders directly in it."""
    found: dict[str, set[str]] = defaultdict(set)
    for folder in sorted({name.rpartition("/")[0] for name, _ in tree} - {""}):
        top, *below = folder.split("/")
        found[top].update(below[:1])
    return found


def _check_classes(source: str, tree: Tree, intake: Intake) -> None:
    """Catch a source that is one level above or below the class folders."""
    subfolders = _subfolders(tree)
    if not subfolders:
        raise SourceError(
            f"{source} has no class folders with files in them.\n"
            "Give the folder that holds one folder for each class, or a table."
        )
    splits = [top for top, below in subfolders.items() if len(below) > 1 and SPLIT.search(top)]
    if len(splits) > 1:
        example = next((top for top in splits if "train" in top.lower()), splits[0])
        raise SourceError(
            f"{source} holds {listing(splits)}, which are parts of a corpus and not classes.\n"
            f"Give one of them, such as {source}/{example} (unpack an archive first)."
        )
    top, below = next(iter(subfolders.items()))
    if len(subfolders) == 1 and len(below) > 1:
        intake.notes.append(
            f"{source} has the one class {top!r}; if the classes are inside it, give {source}/{top}"
        )
