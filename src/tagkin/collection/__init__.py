"""The public API, one module for each group of verbs."""
