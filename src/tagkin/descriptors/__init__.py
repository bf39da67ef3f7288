"""Descriptors turn pixels into vectors."""
