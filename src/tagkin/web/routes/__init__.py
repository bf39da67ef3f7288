"""The JSON API, one module a topic."""
