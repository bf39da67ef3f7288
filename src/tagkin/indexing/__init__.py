"""Bringing folders and tables into the catalog."""
