"""How a request is read, and which photos that lets through. No model is loaded."""

from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripts.make_calendar import calendar_text
from tagkin import Collection, Filters, Hiding, TagkinError
from tagkin.indexing.recording import Recorder
from tagkin.photos.listing import FoundFile
from tagkin.photos.metadata.record import Metadata
from tagkin.photos.reading import FileReading
from tagkin.search.index.words import word_index
from tagkin.search.understanding.reading import understand
from tagkin.search.understanding.table import CALENDAR_FILE

ROOT = Path("/archive").absolute()


def photo(keywords="", taken="", caption="", place="", **facts):
    facts = {name: value.split(";") for name, value in facts.items()}
    captions = {"": caption} if caption else {}
    return Metadata(tuple(keywords.split(";")) * bool(keywords), {}, captions, place, taken, facts)


PHOTOS = {
    "a": photo("boats", "2019-07-14T12:00:00", gps="38.72;-9.14", rating="5", camera="NIKON D70"),
    "b": photo("boats", "2019-12-25T12:00:00", gps="40.71;-74.0", rating="3"),
    "c": photo("boats", "1905-07-02T12:00:00", place="Troy, Idaho"),
    "d": photo("boats", "1910-03-07T12:00:00"),
    "e": photo(caption="Boats at the quay, 1910"),
    "f": photo("boats"),
    "g": photo("boats", "1908"),
    "h": photo("beach;people", "2019-04-03", person="Ilsa Varnhold", gps="43.7;7.27"),
    "i": photo("beach", "2019-03-04", camera="Apple iPhone 12"),
    "j": photo("beach;no people", "2020-01-10"),
    "k": photo(caption="A woman on the beach", gps="35.01;135.77"),
    "l": photo("cake", "2018-05-01", person="Ben Okafor;Rose Lindqvist"),
    "m": photo(caption="A gate that says no entry"),
    "n": photo("rose;garden", "1985-06-01"),
    "o": photo(caption="A beach without people, as Ilsa likes it"),
    "q": photo("church", "1895-08-01"),
    "r": photo("car", "1955-08-01"),
    "s": photo("Lissabon"),
    "t": photo(caption="車のない道"),
    "u": photo(caption="A lane without cars or carts"),
    "trip/p": photo("cake", "2018-05-02", person="Varnhold, Jon"),
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    with Collection(tmp_path_factory.mktemp("catalog")) as collection:
        collection.catalog.folders.add(ROOT)
        Recorder(collection.catalog).record(
            FileReading(FoundFile(ROOT / f"{name}_.jpg", 1), name.encode(), embedded=metadata)
            for name, metadata in PHOTOS.items()
        )
        yield collection


def parts_of(collection, text, language=None):
    catalog = collection.catalog
    return understand(catalog, word_index(catalog), text, language).parts()


def read(collection, text, language=None):
    parts = parts_of(collection, text, language)
    return " | ".join(p.label if p.kind == "subject" else f"{p.kind}: {p.label}" for p in parts)


def found(collection, text, **options):
    """The sure photos in lower case, then the less sure ones in capitals."""
    hits = collection.search(text, less_sure=True, **options).hits
    names = [hit.file.name[0] if hit.sure else hit.file.name[0].upper() for hit in hits]
    return "".join(sorted(names, key=str.swapcase))


def requests():
    lines = (Path(__file__).parent / "data/requests.txt").read_text("utf-8").splitlines()
    return [line.split(" => ") for line in lines if line and not line.startswith("#")]


@pytest.mark.parametrize(("text", "expected"), requests())
def test_reads(archive, text, expected):
    assert read(archive, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("July 2019", "a"),
        ("December 25", "b"),
        ("1910", "de"),
        ("1910s", "de"),
        ("boats before 1910", "cgEF"),
        ("boats until 1910", "cdegF"),
        ("boats after 1910", "abEF"),
        ("July 1908", "G"),
        ("in July", "ac"),
        ("November to January", "bj"),
        ("winter 2019/20", "bj"),
        ("boats not in 2019", "cdefg"),
        ("2018 and 2020", "jlp"),
        ("beach without people", "ijo"),
        ("Strand ohne Menschen", "ijo"),
        ("beach -people", "ijo"),
        ("no entry", "m"),
        ("車のない道", "t"),
        ("lane without cars or carts", "u"),
        ("boats in Lisboa", "aDEFG"),
        ("NYC", "b"),
        ("Lisbon and Troy", "acs"),
        ("Ilsa", "ho"),
        ("Varnhold", "hp"),
        ("Jon Varnhold", "p"),
        ("cake with Rose", "l"),
        ("cake without Ben", "p"),
        ("Ilsa or Ben", "hlo"),
        ("shot on iPhone", "i"),
        ("3+ stars", "ab"),
        ("★★★", "b"),
        ("place:nyc", "b"),
        ("town:Lissabon", "a"),
        ("person:varnhold -person:jon", "h"),
        ("rating:<4", "b"),
        ("year:1905", "c"),
        ("decade:1900", "cg"),
        ("before:1910-03", "cgq"),
        ('date:"July 2019"', "a"),
        ("date:2020..", "j"),
        ('boats date:""', "ef"),
        ("boats gps:*", "ab"),
        ("keyword:rose", "n"),
    ],
)
def test_finds(archive, text, expected):
    assert found(archive, text) == expected


def test_a_part_can_be_taken_out_or_read_as_words(archive):
    subject, when, where = parts_of(archive, "boats before 1910 in Troy")
    assert (subject.typed, subject.without) == ("boats", "before 1910 in Troy")
    assert read(archive, when.without) == "boats | place: Troy"
    assert read(archive, when.as_words) == "boats before 1910 | place: Troy"
    assert read(archive, where.as_words) == "boats in Troy | date: before 1910"


def test_an_ambiguous_date_is_shown_as_read_with_the_other_reading(archive):
    assert read(archive, "03/04/2019", "en") == "date: 4 March 2019"
    assert read(archive, "03/04/2019", "en-GB") == read(archive, "03/04/2019", "fr")
    [part] = parts_of(archive, "03/04/2019", "fr")
    assert (part.label, found(archive, part.other.query)) == ("3 April 2019", "i")
    assert read(archive, "07/03/1910") == read(archive, "03/07/1910") == "date: 7 March 1910"


def test_dates_relative_to_today(archive):
    year = date.today().year
    assert read(archive, "dogs last year") == f"dogs | date: {year - 1}"
    assert read(archive, "vor 3 Jahren") == f"date: {year - 3}"
    assert read(archive, "去年夏天的海滩") == f"海滩 | date: June to August {year - 1}"


def test_a_filter_takes_a_part_of_a_name(archive):
    assert found(archive, "", filters=Filters(facts={"person": "ilsa"})) == "h"
    assert found(archive, "", filters=Filters(facts={"place": "NYC"})) == "b"


@pytest.mark.parametrize(
    ("text", "filters", "expected"),
    [
        ("cake", Filters(since="2019", until="2020"), [("since", "2019", 2)]),
        ("cake", Filters(("boats",), tagged=True), [("keyword", "boats", 2)]),
        ("boats", Filters(folder=ROOT / "trip"), [("folder", "", 7)]),
        ("cake in 2019", Filters(), [("q", "in 2019", 2)]),
        (
            "garden",
            Filters(since="2019", tagged=False),
            [("tagged", "false", 1), ("since", "2019", 1)],
        ),
        ("submarine", Filters(since="2019"), []),
        ("boats", Filters(since="2019"), []),
    ],
)
def test_names_the_filters_that_hide_matches(archive, text, filters, expected):
    assert archive.search(text, filters=filters).hidden == [Hiding(*each) for each in expected]


@pytest.mark.parametrize(
    ("text", "message"),
    [("date:soon", "'soon' is not a date"), ("rating:9", "no rating"), ("-a " * 70, "up to 64")],
)
def test_refuses(archive, text, message):
    with pytest.raises(TagkinError, match=message):
        archive.search(text)


WORDS = sorted({word for text, _ in requests() for word in text.split() if ":" not in word})


@given(st.lists(st.sampled_from([*WORDS, *'-"/.,0'])), st.sampled_from([" ", ""]))
def test_any_mix_of_words_is_read(archive, words, space):
    text = space.join(words[:12])
    for part in parts_of(archive, text):
        assert part.kind == "subject" or part.typed in text


def test_the_shipped_calendar_is_that_of_the_script():
    assert CALENDAR_FILE.read_text("utf-8") == calendar_text()


def test_a_famous_place_is_a_condition_where_positions_say_that_no_photo_is_there(
    archive, tmp_path
):
    assert read(archive, "boats in Berlin") == "boats in Berlin"
    with Collection(tmp_path) as located:
        located.catalog.folders.add(ROOT)
        Recorder(located.catalog).record(
            FileReading(FoundFile(ROOT / f"{name}_.jpg", 1), name.encode(), embedded=PHOTOS[name])
            for name in "abf"
        )
        assert found(located, "boats in Berlin") == "F"
        assert read(located, "boats in Europe") == "boats in Europe"
