"""The text that a browser would show for some HTML, however malformed."""

import re
from html.parser import HTMLParser

#: Tags that may stand inside a word. Any other, known or not, ends one.
INLINE = {
    *("a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "code", "data", "del", "dfn"),
    *("em", "font", "i", "ins", "kbd", "mark", "nobr", "q", "rb", "ruby", "s", "samp", "small"),
    *("span", "strike", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr"),
}
#: Tags whose content is not part of the text. `rt` and `rp` hold a reading aid such as pinyin.
HIDDEN = {"script", "style", "template", "rt", "rp"}

_SECTION_MARKS = re.compile(r"<!\[CDATA\[|\]\]>|<!\[(?:if|else|endif)\b[^<>]*>", re.IGNORECASE)
# What opens no markup. Python's parser would raise an error at it, or drop the text after it.
_STRAY = re.compile(
    r"""<(?=!\[|[A-Za-z/?](?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^<>])*+(?!>))|&(?=#\d{9})"""
)


class _Text(HTMLParser):
    # The tags inside any other element, such as an iframe or an unclosed title, are no text.
    CDATA_CONTENT_ELEMENTS = ("script", "style")  # type: ignore[misc]
    RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hidden: str | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in HIDDEN:
            self._hidden = self._hidden or tag
        elif tag not in INLINE:
            self.parts.append(" ")

    def handle_endtag(self, tag: str) -> None:
        # The end tag of a reading aid may be left out.
        if tag == self._hidden or (tag == "ruby" and self._hidden in ("rt", "rp")):
            self._hidden = None
        elif tag not in INLINE:
            self.parts.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.parts.append(data)


def visible_text(markup: str) -> str:
    """Text without its tags, comments, scripts and styles, and with its entities read."""
    if "<" not in markup and "&" not in markup:
        return markup
    closed, end, rest = _SECTION_MARKS.sub("", markup).rpartition("-->")
    markup = closed + end + rest.replace("<!--", " ")
    parser = _Text()
    parser.feed(_STRAY.sub(lambda stray: f"&#{ord(stray[0])};", markup))
    parser.close()
    return "".join(parser.parts)
