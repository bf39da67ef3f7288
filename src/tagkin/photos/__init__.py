"""Photo files: finding them, decoding pixels, reading and writing metadata, reading tables."""
