"""The catalog's tables, as the steps that bring a database from each format version to the next."""

APPLICATION_ID = int.from_bytes(b"tkin", "big")

_VERSION_1 = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Paths and names are BLOBs, since a file name need not be valid text.
CREATE TABLE folders (path BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE directories (id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE);

-- Rows are never deleted, so an id is never reused. A forgotten photo has no file.
CREATE TABLE photos (
    id INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL DEFAULT 0,
    file INTEGER,
    present INTEGER NOT NULL DEFAULT 0,
    tagged INTEGER NOT NULL DEFAULT 0,
    title TEXT NOT NULL DEFAULT '',
    caption TEXT NOT NULL DEFAULT '',
    translations TEXT NOT NULL DEFAULT '',
    category TEXT NOT NULL DEFAULT '',
    place TEXT NOT NULL DEFAULT '',
    taken TEXT NOT NULL DEFAULT '',
    look BLOB,                          -- picture and orientation of the main file
    outdated INTEGER NOT NULL DEFAULT 0, -- its vectors show an earlier look
    problem TEXT NOT NULL DEFAULT '',   -- why its pixels cannot be read
    replaces INTEGER                    -- the photo that was at its path, until they are compared
);
CREATE INDEX photos_by_revision ON photos (revision);
CREATE INDEX photos_outdated ON photos (id) WHERE outdated;
CREATE INDEX photos_replacing ON photos (id) WHERE replaces IS NOT NULL;
CREATE INDEX photos_unreadable ON photos (id) WHERE problem != '';
CREATE INDEX photos_absent ON photos (id) WHERE NOT present;
CREATE INDEX photos_untagged ON photos (id) WHERE present AND NOT tagged;

CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    photo INTEGER NOT NULL REFERENCES photos,
    directory INTEGER NOT NULL REFERENCES directories,
    name BLOB NOT NULL,
    present INTEGER NOT NULL,
    stamp INTEGER NOT NULL,             -- changes with the file or its sidecars
    picture BLOB NOT NULL,
    orientation INTEGER NOT NULL,
    sidecars BLOB NOT NULL,             -- names, joined by "/"
    problem TEXT NOT NULL               -- why its metadata cannot be read
);
CREATE INDEX files_by_path ON files (directory, name, present, stamp);
CREATE INDEX files_by_photo ON files (photo);
CREATE INDEX files_by_picture ON files (picture);
CREATE INDEX files_with_problems ON files (id) WHERE problem != '';

-- What each source says. `file` is 0 for a table or a person.
CREATE TABLE claims (
    photo INTEGER NOT NULL REFERENCES photos,
    source TEXT NOT NULL CHECK (source IN ('file', 'sidecar', 'table')),
    file INTEGER NOT NULL,
    position INTEGER NOT NULL,
    keyword TEXT NOT NULL,
    PRIMARY KEY (photo, source, file, position)
) WITHOUT ROWID;
CREATE TABLE texts (
    photo INTEGER NOT NULL REFERENCES photos,
    source TEXT NOT NULL CHECK (source IN ('file', 'sidecar', 'table', 'person')),
    file INTEGER NOT NULL,
    field TEXT NOT NULL,                -- title, caption, category, place, taken or order
    language TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (photo, source, file, field, language)
) WITHOUT ROWID;
CREATE INDEX texts_by_person ON texts (photo) WHERE source = 'person';

-- 'removed' takes a keyword off without saying that it is wrong, as a rename does.
CREATE TABLE decisions (
    photo INTEGER NOT NULL REFERENCES photos,
    key TEXT NOT NULL,
    keyword TEXT NOT NULL,
    verdict TEXT NOT NULL CHECK (verdict IN ('accepted', 'rejected', 'removed')),
    position INTEGER NOT NULL,
    PRIMARY KEY (photo, key)
) WITHOUT ROWID;

CREATE TABLE actions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    summary TEXT NOT NULL,
    time TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    payload TEXT NOT NULL
);

-- How to take back each file's part in a write. No `reversal`: the write made the file.
CREATE TABLE written (
    id INTEGER PRIMARY KEY,
    action INTEGER NOT NULL REFERENCES actions ON DELETE CASCADE,
    file INTEGER NOT NULL,
    sidecar BLOB NOT NULL,              -- its name; empty for the file itself
    digest BLOB NOT NULL,
    reversal BLOB,
    settled INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX written_by_action ON written (action);
CREATE INDEX written_unsettled ON written (id) WHERE NOT settled;
CREATE TABLE write_failures (
    file INTEGER NOT NULL,
    target BLOB NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (file, target)
) WITHOUT ROWID;

-- The keywords that photos have, worked out from claims and decisions.
CREATE TABLE terms (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL);
CREATE TABLE tags (
    photo INTEGER NOT NULL REFERENCES photos,
    position INTEGER NOT NULL,
    term INTEGER NOT NULL REFERENCES terms,
    keyword TEXT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (photo, position)
) WITHOUT ROWID;
CREATE INDEX tags_by_term ON tags (term);
"""

MIGRATIONS = (_VERSION_1,)
