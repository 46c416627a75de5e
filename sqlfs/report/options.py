"""The options of `report`, apart from the work, so that the command line starts quickly."""

from dataclasses import dataclass

from sqlfs.options import COUNT, option
from sqlfs.terms.trend import Dating

#: In the order of the columns of page/strings.toml.
LANGUAGES = ("en", "zh")


@dataclass(frozen=True, kw_only=True)
class Report(Dating):
    title: str | None = option(None, "The page's heading.")
    language: str = option("en", "The page's language.", choices=LANGUAGES)
    top: int = option(10, "Terms listed per class.", within=(1, 50))
    min_docs: int = option(1, "Rank no term in fewer documents.", within=COUNT)
    passages: bool = option(True, "Quote the documents, or not.", "--passages/--no-passages")
    phrases: bool = option(True, "Find and list phrases, or not.", "--phrases/--no-phrases")
    force: bool = option(False, "Replace a file that is not a report.")
