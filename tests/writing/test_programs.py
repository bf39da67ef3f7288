"""What is written is what other programs show, and they lose nothing by it."""

import json
import shutil
import subprocess
import sys
from functools import partial
from unittest.mock import Mock

import pytest
from PIL import Image

from tagkin.errors import TagkinError
from tagkin.photos.metadata import xmp
from tagkin.photos.metadata.edit import Edit
from tagkin.photos.metadata.read import read_embedded, read_sidecar
from tagkin.photos.metadata.xmp_edit import edit_packet
from tagkin.writing import macos, preparing, replace
from tests.helpers import taken
from tests.metadata_samples import captions, iptc_segment, needs_exiftool, packet, with_segments

OWN = captions(default="At dawn") + "<xmp:Rating>5</xmp:Rating>"
BARE = packet(subject=["new"]).replace(b'meta/">', b'meta/" x:xmptk="tagkin">')


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "photos"


@pytest.fixture
def tagged(collection, folder):
    def index_and_accept(*keywords):
        collection.index(folder, descriptors=[])
        collection.accept(folder, keywords)

    return index_and_accept


def properties(sidecar):
    return xmp.Properties([xmp.parse(sidecar.read_bytes())])


def written(report):
    return {change.target.name for change in report.changes if change.outcome == "written"}


@pytest.mark.parametrize("program", ["darktable", "digikam"])
def test_the_real_program_shows_the_new_keywords_and_all_that_it_showed(
    program, data, collection, make_photo, folder, tagged
):
    if not all(map(shutil.which, [program, "Xvfb"])):
        pytest.skip(f"needs {program} and Xvfb")
    exif = Image.Exif()
    exif[33432] = "Mine"
    for name in ("sidecar.jpg", "inside.jpg"):
        photo = make_photo(name, xmp=packet(OWN), exif=exif.tobytes())
        with_segments(photo, iptc_segment((5, b"Pier"), (25, b"old"), (116, b"Mine")))
    tagged("boats", "Places|Bergen")
    collection.write(photo, embed=True), collection.write()
    command = [sys.executable, data.parent / "tools/seen-by", program, folder]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    shown = {"title": "Pier", "caption": "At dawn", "rights": "Mine", "rating": 5}
    shown["keywords"] = ["Places|Bergen", "boats", "old"]
    seen = {row.pop("file"): row for row in map(json.loads, lines)}
    assert seen["sidecar.jpg"] == shown
    if program == "darktable":  # Inside a file it reads no IPTC title, and adds IPTC's keywords.
        shown |= {"title": None, "keywords": ["Bergen", *shown["keywords"]]}
    assert seen["inside.jpg"] == shown


def test_a_new_sidecar_repeats_its_file_and_changes_nothing_in_the_catalog(
    collection, make_photo, folder, tagged
):
    exif = Image.Exif()
    exif.update({274: 6, 315: "Ilsa", 33432: "© Ilsa".encode("cp1252"), 270: "Outranked"})
    history = '<d:history_end xmlns:d="http://darktable.sf.net/">3</d:history_end>'
    photo = make_photo("a.jpg", xmp=packet(OWN + history), exif=exif.tobytes())
    with_segments(photo, iptc_segment((90, b"N\xeemes"), (55, b"18960700")))
    tagged("new")
    before = collection.photo(1)
    collection.write()
    says = properties(folder / "a.jpg.xmp")
    for name, value in {
        xmp.TIFF + "Orientation": "6",
        xmp.BASIC + "Rating": "5",
        xmp.DC + "creator": "Ilsa",
        xmp.DC + "rights": "© Ilsa",
        xmp.DESCRIPTION: "At dawn",
        xmp.PHOTOSHOP + "City": "Nîmes",
        xmp.PHOTOSHOP + "DateCreated": "1896-07",
        xmp.TAGS_LIST: "new",
        "{http://darktable.sf.net/}history_end": "",
    }.items():
        assert says.first(name) == value
    for field in ("keywords", "caption", "place", "taken"):
        assert getattr(collection.photo(1), field) == getattr(before, field)
    assert collection.write().action is None


def test_a_caption_changed_in_the_file_is_followed_and_reaches_the_sidecar(
    collection, make_photo, folder, tagged
):
    make_photo("a.jpg", seed=1, xmp=packet(OWN))
    tagged("new")
    collection.write()
    make_photo("a.jpg", seed=1, xmp=packet(captions(default="At early dusk")))
    collection.write()
    assert collection.photo(1).caption == "At early dusk"
    assert read_sidecar(folder / "a.jpg.xmp").text("caption") == "At early dusk"


def rated(stars, more=""):
    return packet(f"<xmp:Rating>{stars}</xmp:Rating>{more}")


def described(*pairs):
    return "".join(
        f'<{name} xmlns="{space[1:-1]}">{value}</{name}>' for space, name, value in pairs
    )


POSITION = described((xmp.EXIF, "GPSLatitude", "48,51N"), (xmp.EXIF, "GPSLongitude", "2,21E"))


def test_what_a_sidecar_only_repeats_follows_its_file(collection, make_photo, folder, tagged):
    make_photo("a.jpg", seed=1, xmp=rated(2, POSITION))
    tagged("new")
    collection.write()
    sidecar = folder / "a.jpg.xmp"
    before = sidecar.read_bytes()
    make_photo("a.jpg", seed=1, xmp=rated(5, described((xmp.PHOTOSHOP, "City", "Oslo"))))
    collection.index(folder)
    photo = collection.photo(1)
    assert (list(photo.facts["rating"]), photo.place, "gps" in photo.facts) == (
        ["5"],
        "Oslo",
        False,
    )
    assert written(collection.write()) == {"a.jpg.xmp"}
    says = properties(sidecar)
    assert says.values(xmp.BASIC + "Rating") == ["5"]
    assert says.first(xmp.PHOTOSHOP + "City") == "Oslo"
    assert b"GPS" not in sidecar.read_bytes()
    assert collection.write().changes == []
    collection.undo()
    assert sidecar.read_bytes() == before
    assert written(collection.write()) == {"a.jpg.xmp"}


def test_what_was_changed_in_the_sidecar_outranks_the_file(collection, make_photo, folder, tagged):
    make_photo("a.jpg", seed=1, xmp=rated(2, POSITION))
    tagged("new")
    collection.write()
    sidecar = folder / "a.jpg.xmp"
    edit = Edit(xmp_values={xmp.BASIC + "Rating": "", xmp.EXIF + "GPSLatitude": "45,0N"})
    sidecar.write_bytes(edited := edit_packet(sidecar.read_bytes(), edit))
    make_photo("a.jpg", seed=1, xmp=rated(5, POSITION.replace("2,21E", "9,0E")))
    collection.write()
    assert sidecar.read_bytes() == edited
    assert list(collection.photo(1).facts["gps"]) == ["45.000000, 2.350000"]


def test_embedding_completes_a_sidecar_in_the_same_write(collection, make_photo, folder, tagged):
    make_photo("a.jpg", xmp=packet(OWN))
    (folder / "a.jpg.xmp").write_bytes(BARE)
    tagged("other")
    collection.reject(folder, "other")
    assert written(collection.write(embed=True)) == {"a.jpg", "a.jpg.xmp"}
    assert collection.write(embed=True).changes == []


@needs_exiftool
def test_a_shared_sidecar_repeats_the_jpeg_too(data, collection, folder, tagged):
    folder.mkdir(exist_ok=True)
    raw, jpeg = folder / "p.dng", folder / "p.jpg"
    shutil.copyfile(data / "metadata/photoprism/examples/canon_eos_6d.dng", raw)
    exiftool = partial(subprocess.run, capture_output=True, check=True)
    jpeg.write_bytes(exiftool(["exiftool", "-b", "-PreviewImage", raw]).stdout)
    change = ["exiftool", "-m", "-overwrite_original", jpeg]
    exiftool([*change, "-tagsfromfile", raw, "-exif:all"])
    exiftool([*change, "-xmp:rating=2", "-xmp:rights=Mine", "-xmp-crs:CropTop=0.5"])
    tagged("new")
    assert written(collection.write()) == {"p.xmp"}
    says = properties(folder / "p.xmp")
    assert (says.first(xmp.BASIC + "Rating"), says.first(xmp.DC + "rights")) == ("2", "Mine")
    assert b"CropTop" not in (folder / "p.xmp").read_bytes()
    exiftool([*change, "-xmp:rating=5"])
    collection.write()
    assert properties(folder / "p.xmp").first(xmp.BASIC + "Rating") == "5"
    assert collection.write().changes == []


def test_a_sidecar_keeps_what_a_stripped_file_has_lost(collection, make_photo, folder, tagged):
    make_photo("a.jpg", seed=1, xmp=rated(2))
    tagged("new")
    collection.write()
    make_photo("a.jpg", seed=1)
    collection.write()
    assert properties(folder / "a.jpg.xmp").first(xmp.BASIC + "Rating") == "2"


def test_a_bare_sidecar_is_completed_once(collection, make_photo, folder, tagged):
    make_photo("a.jpg", xmp=packet(OWN)), make_photo("theirs.jpg", xmp=packet(OWN))
    (folder / "a.jpg.xmp").write_bytes(BARE)
    (folder / "theirs.jpg.xmp").write_bytes(packet(subject=["new"]))
    tagged("other")
    collection.reject(folder, "other")
    [change] = collection.write().changes
    assert (change.target.name, change.completed) == ("a.jpg.xmp", True)
    assert properties(change.target).first(xmp.BASIC + "Rating") == "5"
    assert properties(change.target).values(xmp.TAGS_LIST) == ["new"]
    assert collection.write().changes == []
    collection.undo()
    assert change.target.read_bytes() == BARE


def test_unknown_text_is_copied_only_once_its_set_is_named(collection, make_photo, folder, tagged):
    rights = "Фото Иванова"
    with_segments(make_photo("a.jpg"), iptc_segment((116, rights.encode("cp1251"))))
    tagged("new")
    [change] = collection.write().changes
    assert preparing.UNKNOWN_CHARSET in change.notes and collection.write().changes == []
    assert properties(change.target).first(xmp.DC + "rights") == ""
    collection.catalog.journal.set("named a set", "charset", [str(folder), "cp1251"])
    collection.write()
    assert properties(change.target).first(xmp.DC + "rights") == rights


def test_text_that_only_seems_western_is_not_copied(collection, make_photo, folder, tagged):
    czech = "Řeka v létě".encode("cp1250")
    with_segments(make_photo("caption.jpg"), iptc_segment((120, czech)))
    with_segments(make_photo("keyword.jpg"), iptc_segment((25, czech)))
    tagged("new")
    first, second = collection.write().changes
    assert first.outcome == "written" and b"eka v l" not in first.target.read_bytes()
    assert "--charset" in second.reason and not second.target.exists()
    assert collection.write(second.file, embed=True).changes[0].reason == second.reason


@pytest.mark.parametrize(
    ("programs", "targets"),
    [
        (None, "a.jpg.xmp b.xmp c.xmp d.xmp"),
        (["immich"], "a.jpg.xmp b.xmp c.xmp d.xmp"),
        (["Lightroom"], "a.jpg b.xmp c.dng d.xmp d.jpg"),
        (["digikam"], "a.jpg.xmp b.nef.xmp c.dng.xmp d.xmp d.jpg.xmp"),
        (["lightroom", "darktable"], "a.jpg b.xmp b.nef.xmp c.dng d.xmp d.jpg"),
    ],
)
def test_the_programs_choose_the_files(programs, targets, collection, make_photo, folder, tagged):
    make_photo("a.jpg"), make_photo("b.nef", format="TIFF"), make_photo("d.jpg")
    make_photo("c.dng", format="TIFF", tiffinfo={50706: b"\1\4\0\0"})
    (folder / "d.xmp").write_bytes(packet("<xmp:Rating>2</xmp:Rating>"))
    tagged("new")
    preview = collection.write(programs=programs, dry_run=True)
    assert {change.target.name for change in preview.changes} == set(targets.split())
    assert collection.programs() is None
    report = collection.write(programs=programs)
    assert written(report) == set(targets.split()) and len(report.advice) == len(programs or ())
    assert collection.write().changes == [] == collection.pending()
    collection.accept(folder, "newer")
    assert written(collection.write()) == set(targets.split())
    for sidecar in folder.glob("d.*xmp"):
        assert properties(sidecar).first(xmp.BASIC + "Rating") == "2"


def test_a_program_named_later_gets_its_sidecar(tagkin, collection, make_photo, folder, tagged):
    for name, kind in (("a.nef", "TIFF"), ("a.jpg", "JPEG")):
        make_photo(name, format=kind, exif=taken("2020:01:01 12:00:00"))
    tagged("new")
    assert "--for" in tagkin("write").err
    assert "updated XMP files" in tagkin("write", "--for", "darktable,immich").err
    assert {path.name for path in folder.glob("*.xmp")} == {"a.xmp", "a.nef.xmp", "a.jpg.xmp"}
    assert collection.programs() == ("darktable", "immich")
    with pytest.raises(TagkinError, match="Choose from lightroom"):
        collection.work_with(["aperture"])


def test_a_real_dng_keeps_its_picture(data, collection, folder, tagged):
    import rawpy

    folder.mkdir()
    source = next((data / "phone").glob("*.[dD][nN][gG]"))
    photo = shutil.copyfile(source, folder / "a.dng")
    tagged("new")
    assert written(collection.write(embed=True)) == {"a.dng"}
    assert "new" in read_embedded(photo).keywords and collection.pending_photos() == []
    with rawpy.imread(str(source)) as before, rawpy.imread(str(photo)) as after:
        assert (before.raw_image == after.raw_image).all()


@pytest.mark.parametrize("added", [["reeds", "pond"], ["heron"]])
def test_the_cap_counts_spelled_out_levels(added, collection, make_photo, tagged):
    flat = ["Animals", "Birds", "heron", "darktable", "format", "jpg"]
    paths = ["Animals|Birds|heron", "darktable|format|jpg"]
    photo = make_photo("a.jpg", xmp=packet(subject=flat, paths=paths))
    tagged("other", *added)
    collection.reject(photo, "other")
    collection.write(embed=True, max_keywords=2)
    with Image.open(photo) as image:
        says = xmp.Properties([xmp.parse(image.info["xmp"])])
    assert says.values(xmp.SUBJECT) == list(dict.fromkeys(["heron", added[0]]))
    assert set(paths) <= set(says.values(xmp.HIERARCHY))
    assert collection.write(embed=True, max_keywords=2).changes == []


@needs_exiftool
def test_iptc_that_exiftool_put_into_a_png_is_read_and_changed(collection, make_photo, tagged):
    photo = make_photo("a.png")
    command = ["exiftool", "-overwrite_original", "-iptc:keywords=old", "-iptc:city=Rome", photo]
    subprocess.run(command, capture_output=True, check=True)
    tagged("new")
    collection.reject(photo, "old")
    assert written(collection.write(embed=True)) == {"a.png"}
    said = read_embedded(photo)
    assert (said.keywords, said.place, said.problem) == (("new",), "Rome", "")


@pytest.mark.parametrize("embed", [True, False])
def test_a_rejected_name_leaves_the_pdf_keywords(embed, collection, make_photo, tagged):
    joined = '"Varnhold, Ilsa", Zelda Lake, zelda, boats'
    body = described(("{http://ns.adobe.com/pdf/1.3/}", "Keywords", joined))
    photo = make_photo("a.jpg", xmp=packet(body, subject=["Varnhold, Ilsa", "Zelda", "boats"]))
    tagged("new")
    collection.reject(photo, ["Varnhold, Ilsa", "Zelda"])
    contents = collection.write(embed=embed).changes[0].target.read_bytes()
    assert b"Ilsa" not in contents and b"zelda" not in contents
    assert (b">Zelda Lake, boats<" in contents) == embed


@needs_exiftool
@pytest.mark.parametrize("tag", ["UserComment", "XPSubject", "Comment", "Artist"])
def test_an_old_caption_that_stays_in_a_comment_is_pointed_out(tag, collection, make_photo, tagged):
    photo = make_photo("a.jpg", xmp=packet(OWN))
    command = ["exiftool", "-overwrite_original", f"-{tag}=At dawn", photo]
    subprocess.run(command, capture_output=True, check=True)
    tagged("new")
    collection.edit(photo, caption="")
    [change] = collection.write(embed=True).changes
    assert (preparing.STILL_COMMENTED in change.notes) == (tag != "Artist")


def test_legacy_keywords_reach_the_xmp_once_their_set_is_named(
    collection, make_photo, folder, tagged
):
    photo = make_photo("a.jpg")
    with_segments(photo, iptc_segment((25, "снег".encode("cp1251"))))
    tagged("new")
    collection.write(embed=True)
    collection.index(folder, charset="cp1251")
    collection.write(embed=True)
    assert ">снег<".encode() in photo.read_bytes()


def test_a_link_does_not_lead_a_write_into_a_library(collection, make_photo, folder, tagged):
    make_photo("own.jpg")
    (folder / "link.jpg").symlink_to(inside := make_photo("../Photos.PhotosLibrary/a.jpg"))
    before = inside.read_bytes()
    tagged("new")
    report = collection.write(embed=True)
    assert written(report) == {"own.jpg"} and inside.read_bytes() == before
    assert any("another program manages" in change.reason for change in report.changes)


def test_another_files_sidecar_is_left_alone(collection, make_photo, folder, tagged):
    make_photo("a.jpg")
    (folder / "a.wav").write_bytes(b"RIFF")
    theirs = packet("<photoshop:SidecarForExtension>WAV</photoshop:SidecarForExtension>")
    (folder / "a.xmp").write_bytes(theirs)
    tagged("new")
    assert written(collection.write()) == {"a.jpg.xmp"}
    assert (folder / "a.xmp").read_bytes() == theirs


def test_on_macos_attributes_are_copied_or_the_file_stays(
    collection, make_photo, tagged, monkeypatch
):
    make_photo("a.jpg")
    tagged("new")
    system, flush = Mock(), Mock()
    monkeypatch.setattr(replace, "_IS_MACOS", True)
    monkeypatch.setattr(macos, "ctypes", Mock(CDLL=Mock(return_value=system), get_errno=lambda: 28))
    monkeypatch.setattr(macos, "flush_drive", flush)
    system.fcopyfile.return_value = -1
    assert collection.write(embed=True).changes[0].reason == "no space left on device"
    system.fcopyfile.return_value = 0
    flush.reset_mock()
    assert written(collection.write(embed=True)) == {"a.jpg"}
    assert flush.call_count == 2  # The file, then its folder.


def test_prefixes_that_clash_do_not_make_a_sidecar_unreadable(
    collection, make_photo, folder, tagged
):
    import exiv2

    clashing = '<dc:a xmlns:dc="urn:fish/">1</dc:a><rdf:b xmlns:rdf="urn:cat/">2</rdf:b>'
    make_photo("a.jpg", xmp=packet(OWN + clashing))
    tagged("new")
    collection.write()
    sidecar = exiv2.ImageFactory.open(str(folder / "a.jpg.xmp"))
    sidecar.readMetadata()
    assert sidecar.xmpData()["Xmp.xmp.Rating"].toString() == "5"
    assert properties(folder / "a.jpg.xmp").first("{urn:fish/}a") == "1"
