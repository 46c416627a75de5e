"""HTML's entities in text that is no HTML, where an & may also be just that."""

import re
from functools import lru_cache

#: Scraped text has entities that were escaped twice, and the commonest also without their ending.
ENTITY = (
    r"&(?:amp;){0,3}(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|nbsp;?|[a-zA-Z][a-zA-Z0-9]{1,31};"
    r"|(?:amp|quot|lt|gt)\b)"
)
_ENTITY = re.compile(ENTITY, re.ASCII)


def with_entities_read(text: str) -> str:
    return _ENTITY.sub(lambda found: _character(found[1]) or found[0], text)


@lru_cache(maxsize=4096)
def _character(name: str) -> str | None:
    from html import entities, unescape

    return (unescape(f"&{name}") or " ") if name[0] == "#" else entities.html5.get(name)
