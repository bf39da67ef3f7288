"""A person's changes to keywords and texts, turned into catalog decisions."""
