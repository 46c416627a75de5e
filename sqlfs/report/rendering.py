"""The report's template, style, scripts and charting library, joined into one page."""

import gzip
import hashlib
from base64 import b64encode
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

import jinja2

from sqlfs.errors import SqlfsError
from sqlfs.report.options import Report
from sqlfs.result import Result

_PAGE = Path(__file__).with_name("page")
_SCRIPTS = ("page", "terms", "scatter", "runs", "start")
_SIGNATURE = b'<meta name="generator" content="sqlfs">'


def render(parts: Mapping[str, Result], options: Report) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters["thousands"] = "{:,}".format
    script = "\n".join((_PAGE / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    library = _plotly()
    return environment.get_template("report.html").render(
        parts,
        options=options,
        data={name: [part.columns, part.rows] for name, part in parts.items()},
        script=script,
        # Unpacked, Plotly alone would take nearly 5 MB.
        library=b64encode(gzip.compress(library, 4, mtime=0)).decode(),
        hashes=[
            b64encode(hashlib.sha256(code).digest()).decode() for code in (script.encode(), library)
        ],
    )


def is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return _SIGNATURE in file.read(200)


def _plotly() -> bytes:
    """plotly.js, from the Python package that ships it, which is not worth importing."""
    package = find_spec("plotly")
    if package is None or package.origin is None:
        raise SqlfsError("The report needs the package plotly. Install it.")
    return (Path(package.origin).parent / "package_data" / "plotly.min.js").read_bytes()
