"""Search signals and their fusion."""
