"""Names for files and sheets, from names that may hold anything."""

import re
from collections.abc import Iterable

_UNSAFE = re.compile(r"""[\0-\x1f\x7f-\x9f\ufffe\uffff/\\:*?"<>|\[\]']|^[. ]|[. ]$""")
_DEVICES = re.compile(r"(?i)^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)|history$)")


def safe_names(names: Iterable[str], longest: int, taken: Iterable[str] = ()) -> dict[str, str]:
    """A name for each that any file system or workbook takes, distinct whatever the case."""
    used = {name.casefold() for name in taken}
    safe = {}
    for name in names:
        # Excel counts UTF-16 units, of which an emoji has two.
        units = _DEVICES.sub("_", name).encode("utf-16-le")[: 2 * (longest - 5)]
        stem = candidate = _UNSAFE.sub("_", units.decode("utf-16-le", "ignore")) or "_"
        number = 1
        while candidate.casefold() in used:
            number += 1
            candidate = f"{stem}~{number}"
        used.add(candidate.casefold())
        safe[name] = candidate
    return safe
