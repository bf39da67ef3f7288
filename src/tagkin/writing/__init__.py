"""Putting keywords, titles and captions back into sidecars and files."""
