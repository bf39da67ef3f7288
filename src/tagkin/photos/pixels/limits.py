"""The largest pictures that are decoded."""

from tagkin.errors import UnreadablePhoto

# For formats that are read a band at a time, or at an eighth of their size.
STREAMED_PIXELS = 1_000_000_000
# For those whose decoder holds the whole picture.
WHOLE_PIXELS = 170_000_000
# For those whose decoder holds several copies of it.
COPIED_PIXELS = 110_000_000
LONGEST_SIDE = 300_000


def check_size(size: tuple[int, int], most_pixels: int) -> None:
    width, height = size
    if width < 1 or height < 1:
        raise UnreadablePhoto("its picture has no pixels")
    if width * height > most_pixels or max(size) > LONGEST_SIDE:
        raise UnreadablePhoto(
            f"at {width} x {height} pixels it is past the limit for its format "
            f"({most_pixels // 10**6:,} megapixels, {LONGEST_SIDE:,} a side); "
            "index a smaller copy"
        )
