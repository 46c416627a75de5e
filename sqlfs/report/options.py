"""The options of `report`, apart from the work, so that the command line starts quickly."""

from dataclasses import dataclass

from sqlfs.options import COUNT, Options, option


@dataclass(frozen=True, kw_only=True)
class Report(Options):
    title: str = option("What tells the classes apart", "The page's heading.")
    top: int = option(10, "Terms listed per class.", within=(1, 50))
    min_docs: int = option(1, "Rank no term in fewer documents.", within=COUNT)
    passages: bool = option(True, "Quote the documents, or not.", "--passages/--no-passages")
    force: bool = option(False, "Replace a file that is not a report.")
