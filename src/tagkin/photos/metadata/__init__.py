"""Keywords, titles, captions, places and dates, as files and sidecars hold them."""
