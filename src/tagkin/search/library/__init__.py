"""Laying a list of photos out for browsing: dates, stacks, folders, counts and saved searches."""
