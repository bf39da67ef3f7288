import subprocess

import numpy as np
import pillow_jxl  # noqa: F401  (lets Pillow save the format)
import pytest
from PIL import Image

from tagkin.errors import PassingFailure, UnreadablePhoto
from tagkin.photos.formats import jxl
from tagkin.photos.identity import picture_digest
from tagkin.photos.listing import FoundFile
from tagkin.photos.pixels import load_frames, load_pixels
from tagkin.photos.reading import read_file
from tagkin.photos.source import open_photo
from tests.helpers import QUICK, taken, xmp
from tests.metadata_samples import needs_exiftool
from tests.videos import COLOURS, make_video

APPLE = "com.apple.quicktime."


def said_by(path):
    return read_file(FoundFile(path, 1)).embedded


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("a.mp4", "h264"),
        ("a.MOV", "hevc"),
        ("a.mkv", "h264"),
        ("a.avi", "mpeg4"),
        ("a.mts", "h264"),
        ("a.m2ts", "h264"),
    ],
)
def test_frames_come_from_all_through_a_video(tmp_path, name, codec):
    frames = load_frames(make_video(tmp_path / name, codec=codec), 32)
    assert [frame.size for frame in frames] == [(48, 32)] * 4
    assert np.abs(np.array([frame.getpixel((30, 20)) for frame in frames]) - COLOURS).max() < 20


@pytest.mark.parametrize(("name", "codec"), [("a.mpg", "mpeg2video"), ("a.wmv", "wmv2")])
def test_containers_that_seek_coarsely_give_several_frames_too(tmp_path, name, codec):
    frames = load_frames(make_video(tmp_path / name, codec=codec), 32)
    assert len({frame.getpixel((30, 20)) for frame in frames}) > 1


def test_a_video_is_upright_and_has_its_own_date_and_place(tmp_path):
    tags = {
        "creation_time": "2021-07-03T21:30:05Z",
        APPLE + "creationdate": "2021-07-04T06:30:05+0900",
        APPLE + "location.ISO6709": "+35.6586+139.7454+020.1/",
        APPLE + "make": "Apple",
        APPLE + "model": "iPhone 12",
    }
    video = make_video(tmp_path / "a.mov", turn=90, **tags)
    picture, said = load_pixels(video, 64), said_by(video)
    assert picture.size == (64, 96) and min(picture.getpixel((60, 4))) > 230
    assert said.taken == "2021-07-04T06:30:05"
    expected = {"gps": ["35.6586", "139.7454"], "camera": ["Apple iPhone 12"], "size": ["64", "96"]}
    assert expected.items() <= said.facts.items()
    assert said_by(make_video(tmp_path / "unset.mp4")).taken == ""


@needs_exiftool
@pytest.mark.parametrize("name", ["a.mp4", "a.mov", "a.jxl"])
def test_keywords_inside_are_read_and_leave_the_picture_the_same(tmp_path, make_photo, name):
    path = make_photo(name) if name == "a.jxl" else make_video(tmp_path / name)
    digest = picture_digest(path)
    subprocess.run(["exiftool", "-q", "-m", "-XMP:Subject=regatta", path], check=True)
    assert (said_by(path).keywords, picture_digest(path)) == (("regatta",), digest)
    assert load_pixels(path, 64).size == (96, 64)


@pytest.mark.parametrize("size", [(8, 8), (96, 64), (640, 360), (1030, 517), (9000, 3)])
@pytest.mark.parametrize("mode", ["RGB", "L", "RGBA"])
def test_jpeg_xl_has_its_size_and_colour(tmp_path, size, mode):
    Image.new("RGB", size, (90, 90, 90)).convert(mode).save(tmp_path / "a.jxl", effort=1)
    with open_photo(tmp_path / "a.jxl") as source:
        assert jxl.size(source) == size
    assert abs(load_pixels(tmp_path / "a.jxl", 224).getpixel((1, 1))[1] - 90) < 4


def test_a_jpeg_xl_made_from_a_jpeg_is_read(tmp_path, make_photo):
    with Image.open(make_photo("a.jpg", exif=taken("2020:01:02 03:04:05"))) as image:
        image.save(tmp_path / "a.jxl", lossless_jpeg=True)
        difference = np.int16(load_pixels(tmp_path / "a.jxl", 64)) - np.int16(image)
    assert np.abs(difference).mean() < 3
    assert said_by(tmp_path / "a.jxl").taken == "2020-01-02T03:04:05"


def test_a_playlist_under_a_videos_name_is_not_followed(tmp_path):
    make_video(tmp_path / "other.mts")
    (tmp_path / "a.mp4").write_text("ffconcat version 1.0\nfile other.mts\n")
    with pytest.raises(UnreadablePhoto, match="not a picture"):
        load_frames(tmp_path / "a.mp4", 32)


@pytest.mark.parametrize("share", [0.01, 0.3, 0.9])
def test_a_video_cut_short_is_damaged_and_no_passing_failure(tmp_path, share):
    content = make_video(tmp_path / "a.mp4").read_bytes()
    with pytest.raises(UnreadablePhoto) as caught:
        load_frames(content[: int(share * len(content))], 32)
    assert not isinstance(caught.value, PassingFailure)


def test_videos_are_indexed_and_get_sidecars_and_a_damaged_one_costs_only_itself(
    collection, tmp_path
):
    content = make_video(tmp_path / "photos/a.mp4").read_bytes()
    (tmp_path / "photos/cut.mp4").write_bytes(content[:900])
    report = collection.index(tmp_path / "photos", descriptors=QUICK)
    assert report.encoded == 1 and {each.file.name for each in report.problems} == {"cut.mp4"}
    collection.accept("a.mp4", "regatta")
    assert [change.target.name for change in collection.write(embed=True).changes] == ["a.mp4.xmp"]
    assert (tmp_path / "photos/a.mp4").read_bytes() == content


@pytest.mark.parametrize(
    ("time", "seconds", "is_its_clip"),
    [
        ("2021-07-04T06:30:03Z", 0.7, True),
        ("2021-07-03T21:30:04Z", 0.7, True),
        ("2021-07-04T06:34:00Z", 0.7, False),
        ("2021-07-04T06:30:05Z", 3, False),
    ],
)
def test_a_live_photos_clip_belongs_to_it(collection, make_photo, time, seconds, is_its_clip):
    still = make_photo("IMG_1.jpg", exif=taken("2021:07:04 06:30:05"))
    make_video(still.with_suffix(".MOV"), seconds=seconds, creation_time=time)
    still.with_suffix(".xmp").write_bytes(xmp("of the still"))
    collection.index(still.parent, descriptors=[])
    photo = collection.photo("IMG_1.MOV")
    assert (photo.file == still, photo.keywords) == (is_its_clip, ("of the still",) * is_its_clip)
    assert collection.photo(still).keywords == ("of the still",)


def test_a_video_that_still_plays_is_reported_as_cut_short(tmp_path):
    content = bytearray(make_video(tmp_path / "a.mp4").read_bytes())
    assert read_file(FoundFile(tmp_path / "a.mp4", 1)).problem == ""
    (tmp_path / "a.mp4").write_bytes(content + b"\0\1\0\0mdat" + bytes(99))
    reading = read_file(FoundFile(tmp_path / "a.mp4", 1))
    assert "cut short" in reading.problem and reading.embedded.facts["size"] == ["96", "64"]


@pytest.mark.parametrize(
    "codestream",
    [
        "ff0a41f023f801285a040810100058004b188b1500dc1963b0668c9c8d431100902c40efff0f",
        "ff0a41f003142d020804010048004b188b15c271814f400f0000000000000000",
        "ff0a41c8093980a2450810100070004b386898c283f7151404583ef0cfe02b0200702d7d00fd0e0000f003",
    ],
    ids=["16 bits with alpha", "16 bits", "floating point with alpha"],
)
def test_deep_grey_jpeg_xl_has_its_tone(codestream):
    """libjxl made each from a linear grey of 8000 / 65535."""
    assert load_pixels(bytes.fromhex(codestream), 8).getpixel((1, 1)) == (98, 98, 98)


@needs_exiftool
def test_a_video_that_is_turned_is_encoded_again(collection, tmp_path):
    path = make_video(tmp_path / "photos/a.mp4")
    collection.index(path.parent, descriptors=["wavelet"])
    subprocess.run(["exiftool", "-q", "-overwrite_original", "-Rotation=180", path], check=True)
    report = collection.index(path.parent)
    assert (report.updated, report.encoded) == (1, 1)


@pytest.mark.parametrize("name", ["a.mkv", "a.webm", "a.avi", "a.mts", "a.ts"])
def test_other_containers_are_reported_as_cut_short_too(tmp_path, name):
    path = make_video(tmp_path / name, codec="libvpx" if name == "a.webm" else "h264")
    assert read_file(FoundFile(path, 1)).problem == ""
    content = path.read_bytes()
    path.write_bytes(content[: len(content) * 3 // 4 | 1])
    assert "cut short" in read_file(FoundFile(path, 1)).problem


def test_a_live_recording_of_unknown_length_is_whole(tmp_path):
    content = bytearray(make_video(tmp_path / "a.mkv").read_bytes())
    at = content.index(b"\x18\x53\x80\x67") + 4
    content[at : at + 8] = b"\1" + b"\xff" * 7
    (tmp_path / "a.mkv").write_bytes(content)
    assert read_file(FoundFile(tmp_path / "a.mkv", 1)).problem == ""


@pytest.mark.parametrize(
    "codestream",
    [
        "ff0a41040158505c120808a002000064004b188b15c24902e605240018f7bd480b0300000000000000000808"
        "a042000060004b188b15c249835dbe80040071e79b010000000000000000",
        "ff0a410401d8505c120a04000074000038005800584a2822378f55a4d032e03413de0220e1a0210c9dcc4d0b"
        "e0c304500104ec008b4d0900800a9551c60d5ecef57cf9a1c362dac67586b6dab6b024918a31ae3700c09d00"
        "6e49220963dc80c5f000000000000000004c72d64a12000a04000070000038005800584a2822378f55a4d032"
        "e03413de0220e120a1f0648210e0c304502101ec008b4d0900800a9551c60d5ecef57cf9a1c362dac67586b6"
        "dab6b024918a31ae3700c09d006e49220963dc80c5f000000000000000004c72d64a1200",
    ],
    ids=["lossless", "lossy, after a frame that is not shown"],
)
def test_an_animated_jpeg_xl_gives_its_first_frame(codestream):
    """libjxl made each from a red frame and a blue one."""
    red, _, blue = load_pixels(bytes.fromhex(codestream), 8).getpixel((1, 1))
    assert red > 180 and blue < 80


@needs_exiftool
def test_a_description_that_exiftool_wrote_is_the_caption(tmp_path):
    make_video(video := tmp_path / "a.mp4")
    command = ["exiftool", "-overwrite_original", "-ItemList:Description=Première vague", video]
    subprocess.run(command, capture_output=True, check=True)
    assert read_file(FoundFile(video, 1)).embedded.text("caption") == "Première vague"


def test_a_title_that_is_no_utf_8_costs_only_its_bad_bytes(tmp_path):
    video = make_video(tmp_path / "a.mkv", seconds=0.1, title="cafX noir")
    video.write_bytes(video.read_bytes().replace(b"cafX", b"caf\xe9"))
    assert read_file(FoundFile(video, 1)).embedded.text("title") == "caf\ufffd noir"
