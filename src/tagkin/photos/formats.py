"""Which file names are taken for photos. The content, not the name, chooses the decoder."""


def _suffixes(names: str) -> frozenset[str]:
    return frozenset(f".{name}" for name in names.split())


RAW_SUFFIXES = _suffixes(
    "3fr arw cr2 cr3 crw dcr dng erf fff iiq k25 kdc mef mos mrw nef nrw orf ori pef raf raw rw2 "
    "rwl sr2 srf srw x3f"
)
PHOTO_SUFFIXES = RAW_SUFFIXES | _suffixes(
    "avif bmp gif heic heif hif jfif jp2 jpe jpeg jpg mpo png psb psd tif tiff webp"
)
