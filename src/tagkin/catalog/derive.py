"""Keeping each photo's own row and tags in step with its files, claims and decisions."""

import os
from collections.abc import Iterable

from tagkin.catalog.database import Database
from tagkin.catalog.precedence import Tag, effective_keywords, effective_texts, shown
from tagkin.keywords import fold, is_program_tag
from tagkin.photos.formats import RAW_SUFFIXES


def next_revision(db: Database) -> int:
    return db.value("SELECT coalesce(max(revision), 0) + 1 FROM photos")


def derive(db: Database, photos: Iterable[int]) -> None:
    """Call in the transaction that changed what is known of these photos."""
    revision = next_revision(db)
    terms: dict[str, int] = {}
    for photo in dict.fromkeys(photos):
        fields = effective_texts(
            db.execute("SELECT source, field, language, value FROM texts WHERE photo = ?", photo)
        )
        tags = effective_keywords(
            db.execute("SELECT keyword, source FROM claims WHERE photo = ?", photo),
            db.execute(
                "SELECT keyword, verdict FROM decisions WHERE photo = ? ORDER BY position", photo
            ),
            shown(fields, "order").splitlines(),
        )
        _store_tags(db, photo, tags, terms)
        title, caption = shown(fields, "title"), shown(fields, "caption")
        others = [*fields.get("title", ())[1:], *fields.get("caption", ())[1:]]
        db.connection.execute(
            """UPDATE photos SET
                outdated = outdated OR (look IS NOT NULL AND look IS NOT :look),
                problem = iif(look IS :look, problem, ''),
                revision = :revision, file = :file, present = :present, look = :look,
                tagged = :tagged, title = :title, caption = :caption, translations = :translations,
                category = :category, place = :place, taken = :taken
            WHERE id = :photo""",
            {
                **_main_file(db, photo),
                **{field: shown(fields, field) for field in ("category", "place", "taken")},
                "photo": photo,
                "revision": revision,
                "tagged": any(not is_program_tag(keyword) for keyword, _ in tags),
                "title": title,
                "caption": caption,
                "translations": "\n".join(others),
            },
        )


def _store_tags(db: Database, photo: int, tags: list[Tag], terms: dict[str, int]) -> None:
    db.execute("DELETE FROM tags WHERE photo = ?", photo)
    for position, (keyword, source) in enumerate(tags):
        key = fold(keyword)
        if key not in terms:
            db.execute("INSERT OR IGNORE INTO terms (key, name) VALUES (?, ?)", key, keyword)
            terms[key] = db.value("SELECT id FROM terms WHERE key = ?", key)
        db.execute(
            "INSERT INTO tags VALUES (?, ?, ?, ?, ?)", photo, position, terms[key], keyword, source
        )


def _main_file(db: Database, photo: int) -> dict[str, object]:
    """The file that stands for a photo: one that is there, and a finished picture before a RAW."""
    files = db.execute(
        "SELECT id, name, present, picture, orientation FROM files WHERE photo = ?", photo
    ).fetchall()
    if not files:
        return {"file": None, "present": False, "look": None}
    file, _, present, picture, orientation = min(
        files, key=lambda row: (not row[2], _is_raw(row[1]), row[0] if row[2] else -row[0])
    )
    return {"file": file, "present": present, "look": picture + bytes([orientation])}


def _is_raw(name: bytes) -> bool:
    return os.path.splitext(os.fsdecode(name))[1].lower() in RAW_SUFFIXES
