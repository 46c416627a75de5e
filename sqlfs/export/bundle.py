"""The Superset dashboard, packed as a bundle that Superset imports."""

import json
import re
import uuid
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sqlfs.errors import UsageError
from sqlfs.export.destination import Destination
from sqlfs.export.guards import is_live
from sqlfs.export.options import Export

_PACKAGED = Path(__file__).with_name("superset")
ROOT = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "warehouse" / "superset"

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def write_bundle(to: Destination, options: Export) -> list[Path]:
    if options.snapshot is None:
        raise UsageError("Say which snapshot Superset is to read, with --snapshot FILE.duckdb.")
    snapshot = Path(options.snapshot).expanduser().absolute()
    if is_live(to.db, snapshot):
        raise UsageError(
            "A dashboard on the warehouse itself would block loads. "
            "Make a snapshot with `sqlfs export -o FILE.duckdb`, and name that."
        )
    if "?" in str(snapshot):
        raise UsageError("Superset ends a path at a question mark. Rename the snapshot.")
    if re.search(r"[\ud800-\udfff]", str(snapshot)):
        raise UsageError("Superset needs a path in UTF-8. Rename the snapshot or its folder.")
    to.check(to.path)
    with to.writing(to.path) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as bundle:
        for file in sorted(set(ROOT.rglob("*.yaml")) - set(ROOT.rglob("*.multi.yaml"))):
            # As in sql/, NAME.multi.yaml stands in for NAME.yaml in a multi-label warehouse.
            twin = file.with_suffix(".multi.yaml")
            source = twin if to.db.is_multi_label and twin.exists() else file
            text = _pointed_at(snapshot, source.read_text(encoding="utf-8"), to.db.is_multi_label)
            bundle.writestr(f"sqlfs/{file.relative_to(ROOT).as_posix()}", text)
    return [to.path]


def _pointed_at(snapshot: Path, text: str, is_multi_label: bool) -> str:
    """Superset knows objects by UUID and keeps those it has, so each dashboard gets its own."""
    name = str(snapshot) + " multi-label" * is_multi_label
    text = _UUID.sub(lambda found: str(uuid.uuid5(uuid.UUID(found[0]), name)), text)
    return text.replace("SNAPSHOT_PATH", json.dumps(snapshot.as_posix(), ensure_ascii=False)[1:-1])
