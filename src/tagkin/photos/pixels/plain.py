"""The formats that Pillow decodes whole."""

from importlib import import_module

from PIL import Image, ImageFile

from tagkin.photos.pixels.limits import COPIED_PIXELS, WHOLE_PIXELS, check_size
from tagkin.photos.source import Source

# Each plugin is called directly. `Image.open` would apply Pillow's own limit on size, which is
# the host program's to set, and would try formats that no photo has.
_PLUGINS = {
    "AVIF": ("PIL.AvifImagePlugin", "AvifImageFile", COPIED_PIXELS),
    "BMP": ("PIL.BmpImagePlugin", "BmpImageFile", WHOLE_PIXELS),
    "GIF": ("PIL.GifImagePlugin", "GifImageFile", WHOLE_PIXELS),
    "HEIF": ("pillow_heif", "HeifImageFile", COPIED_PIXELS),
    "JPEG": ("PIL.JpegImagePlugin", "JpegImageFile", WHOLE_PIXELS),
    "JPEG2000": ("PIL.Jpeg2KImagePlugin", "Jpeg2KImageFile", COPIED_PIXELS),
    "PNG": ("PIL.PngImagePlugin", "PngImageFile", WHOLE_PIXELS),
    "TIFF": ("PIL.TiffImagePlugin", "TiffImageFile", WHOLE_PIXELS),
    "WEBP": ("PIL.WebPImagePlugin", "WebPImageFile", COPIED_PIXELS),
}


def open_image(source: Source, kind: str) -> ImageFile.ImageFile:
    """Reads the header only."""
    module, name, _ = _PLUGINS[kind]
    source.file.seek(0)
    return getattr(import_module(module), name)(source.file)


def decode(source: Source, kind: str, min_side: int) -> Image.Image:
    """The first frame, at a reduced size where the format offers one."""
    image = open_image(source, kind)
    check_size(image.size, _PLUGINS[kind][2])
    if kind == "JPEG2000":
        # Every such file in practice has at least three halvings.
        levels = min(3, max(0, (min(image.size) // min_side).bit_length() - 1))
        setattr(image, "reduce", levels)  # noqa: B010  (a property that hides the method)
        image.load()
        image = image.copy()  # type: ignore[assignment]
    image.load()
    if image.mode.startswith("I"):
        import numpy as np

        from tagkin.photos.pixels.samples import to_eight_bits

        return to_eight_bits(np.asarray(image)[..., None], "L")
    return image
