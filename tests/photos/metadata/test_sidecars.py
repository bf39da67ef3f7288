import unicodedata

import pytest

from tagkin.photos.metadata.sidecars import match_sidecars

DECOMPOSED = unicodedata.normalize("NFD", "été")


@pytest.mark.parametrize(
    ("photos", "sidecars", "expected"),
    [
        ("a.jpg b.jpg", "a.xmp c.xmp", {"a.jpg": ["a.xmp"]}),
        ("a.jpg", "a.xmp a.jpg.xmp", {"a.jpg": ["a.jpg.xmp", "a.xmp"]}),
        ("IMG.JPG", "img.jpg.XMP", {"IMG.JPG": ["img.jpg.XMP"]}),
        ("été.jpg", f"{DECOMPOSED}.xmp", {"été.jpg": [f"{DECOMPOSED}.xmp"]}),
        ("a.cr2 a.jpg a.tif", "a.xmp", {"a.cr2": ["a.xmp"], "a.jpg": ["a.xmp"]}),
        ("a.cr2 a.dng", "a.xmp", {"a.cr2": ["a.xmp"]}),
        ("a.cr2 a.nef", "a.xmp", {}),
        ("a.jpg a.png", "a.xmp a.png.xmp", {"a.png": ["a.png.xmp"]}),
        ("a.jpg A.jpg", "a.jpg.xmp A.xmp", {"a.jpg": ["a.jpg.xmp"], "A.jpg": ["A.xmp"]}),
        ("a.jpg a.jpg.png", "a.jpg.xmp", {"a.jpg": ["a.jpg.xmp"]}),
        ("1.5.jpg", "1.5.xmp 1.xmp", {"1.5.jpg": ["1.5.xmp"]}),
    ],
)
def test_sidecars_go_to_their_own_photo(photos, sidecars, expected):
    assert match_sidecars(photos.split(), sidecars.split()) == expected


def test_an_ambiguous_sidecar_goes_to_the_file_that_it_names(tmp_path):
    (tmp_path / "a.xmp").write_text(
        '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><r:Description '
        'xmlns:p="http://ns.adobe.com/photoshop/1.0/" p:SidecarForExtension="NEF"/></r:RDF>'
    )
    assert match_sidecars(["a.cr2", "a.nef"], ["a.xmp"], tmp_path) == {"a.nef": ["a.xmp"]}
