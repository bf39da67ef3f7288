"""The catalog folder: the SQLite store and derived files. All SQL lives here."""
