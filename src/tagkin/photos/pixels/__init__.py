"""Decodes no more of a photo than is needed."""

from tagkin.photos.pixels.load import load_pixels

__all__ = ["load_pixels"]
