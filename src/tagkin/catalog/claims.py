"""What files, sidecars and tables say of a photo, and merging their changes with decisions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tagkin.catalog.database import Database
from tagkin.keywords import distinct, fold
from tagkin.photos.metadata.record import Metadata

Texts = dict[tuple[str, str], str]
"""Values by field and language."""

_SOURCE = "photo = ? AND source = ? AND file = ?"


def texts_of(metadata: Metadata) -> Texts:
    texts = {
        **{("title", language): value for language, value in metadata.titles.items()},
        **{("caption", language): value for language, value in metadata.captions.items()},
        ("place", ""): metadata.place,
        ("taken", ""): metadata.taken,
    }
    return {key: value for key, value in texts.items() if value}


def store_keywords(
    db: Database, photo: int, source: str, file: int, keywords: Sequence[str]
) -> None:
    db.execute(f"DELETE FROM claims WHERE {_SOURCE}", photo, source, file)
    db.execute_many(
        "INSERT INTO claims VALUES (?, ?, ?, ?, ?)",
        ((photo, source, file, *claim) for claim in enumerate(distinct(keywords))),
    )


def store_metadata(db: Database, photo: int, source: str, file: int, metadata: Metadata) -> None:
    store_keywords(db, photo, source, file, metadata.keywords)
    db.execute(f"DELETE FROM texts WHERE {_SOURCE}", photo, source, file)
    db.execute_many(
        "INSERT INTO texts VALUES (?, ?, ?, ?, ?, ?)",
        ((photo, source, file, *key, value) for key, value in texts_of(metadata).items()),
    )


def store_table_row(
    db: Database, photo: int, keywords: Sequence[str] | None, texts: Mapping[str, str]
) -> None:
    """Replace what tables said of the given fields, and keep the rest."""
    if keywords is not None:
        store_keywords(db, photo, "table", 0, keywords)
    for field, value in texts.items():
        db.execute(f"DELETE FROM texts WHERE {_SOURCE} AND field = ?", photo, "table", 0, field)
        if value:
            db.execute("INSERT INTO texts VALUES (?, 'table', 0, ?, '', ?)", photo, field, value)


def with_earlier_keywords(
    db: Database, photo: int, source: str, file: int, now: Metadata
) -> Metadata:
    """For a partly damaged source: what cannot be read in it was not removed by anyone."""
    rows = db.execute(f"SELECT keyword FROM claims WHERE {_SOURCE}", photo, source, file)
    return replace(now, keywords=(*now.keywords, *(keyword for (keyword,) in rows)))


def merge_outside_edit(db: Database, photo: int, source: str, file: int, now: Metadata) -> None:
    """Let another program's edit count as the latest decision. Call before storing `now`."""
    claimed = db.execute(
        "SELECT keyword, source, file FROM claims WHERE photo = ? ORDER BY position", photo
    ).fetchall()
    before = [keyword for keyword, *origin in claimed if origin == [source, file]]
    elsewhere = {fold(keyword) for keyword, *origin in claimed if origin != [source, file]}
    in_files = {fold(keyword) for keyword, origin, _ in claimed if origin != "table"}
    keys_now = {fold(keyword) for keyword in now.keywords}
    decision = "photo = ? AND key = ? AND verdict = ?"

    # A new sidecar that only repeats the file's keywords does not put one back.
    for key in keys_now - (set(map(fold, before)) or in_files):
        db.execute(f"DELETE FROM decisions WHERE {decision}", photo, key, "removed")
    for keyword in before:
        if (key := fold(keyword)) not in keys_now:
            db.execute(f"DELETE FROM decisions WHERE {decision}", photo, key, "accepted")
            if key in elsewhere:
                db.execute(
                    "INSERT OR IGNORE INTO decisions VALUES (?, ?, ?, 'removed', 0)",
                    photo,
                    key,
                    keyword,
                )
    _release_texts(db, photo, source, file, before, now)


def _release_texts(
    db: Database, photo: int, source: str, file: int, keywords: list[str], now: Metadata
) -> None:
    """A text that a file had taken over from a person or a table follows that file's edits."""
    before = db.execute(
        f"SELECT field, language, value FROM texts WHERE {_SOURCE}", photo, source, file
    ).fetchall()
    texts_now = texts_of(now) | {("order", ""): "\n".join(now.keywords)}
    for field, language, value in [*before, ("order", "", "\n".join(keywords))]:
        if texts_now.get((field, language)) != value:
            released = db.execute(
                "DELETE FROM texts "
                "WHERE photo = ? AND file = 0 AND field = ? AND language = ? AND value = ?",
                photo,
                field,
                language,
                value,
            ).rowcount
            if field in ("title", "caption") and not language:
                rivals = _rival_texts(db, photo, source, file, field)
                edited = texts_now.get((field, language), "")
                # The edit must not hide behind the old text in a sidecar, a copy or another drive.
                if value in rivals or (released and rivals - {edited}):
                    db.execute(
                        "INSERT OR IGNORE INTO texts VALUES (?, 'person', 0, ?, '', ?)",
                        photo,
                        field,
                        edited,
                    )


def _rival_texts(db: Database, photo: int, source: str, file: int, field: str) -> set[str]:
    """What other files and sidecars say that can outrank this source."""
    rows = db.execute(
        """SELECT value FROM texts WHERE photo = ?1 AND field = ?4 AND language = ''
        AND source IN ('sidecar', ?2) AND NOT (source = ?2 AND file = ?3)""",
        photo,
        source,
        file,
        field,
    )
    return {value for (value,) in rows}
