"""Search in a catalog that has no model's vectors, as while `index` is still at work."""

import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagkin import Collection, Filters, TagkinError
from tagkin.indexing.recording import Recorder
from tagkin.photos.listing import FoundFile
from tagkin.photos.metadata.record import Metadata
from tagkin.photos.reading import FileReading
from tagkin.search.concepts import Concept, Option
from tagkin.search.index.words import word_index
from tagkin.search.matching import bm25, match

ROOT = Path("/archive").absolute()
PHOTOS = {
    "a.jpg": Metadata(("Animals|Dogs",), captions={"": "A black dog in snow"}, taken="2019-08-02"),
    "b.jpg": Metadata(("Animals|Cats|tiger", "water"), taken="1923"),
    "c.jpg": Metadata(captions={"": "A dog with a black cat", "fi": "Koira ja majakka"}),
    "trip/d.jpg": Metadata(("darktable|exported",), place="Crail, Scotland", taken="2020-01-05"),
    "trip/scan_P1987.12.4.jpg": Metadata(titles={"": "Harbour"}),
    "trip/e.jpg": Metadata(captions={"": "Harbour wall, P1987.4.12"}),
}


def fill(collection):
    collection.catalog.folders.add(ROOT)
    Recorder(collection.catalog).record(
        FileReading(FoundFile(ROOT / name, 1), name.encode(), embedded=metadata)
        for name, metadata in PHOTOS.items()
    )
    return collection


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    with Collection(tmp_path_factory.mktemp("catalog")) as collection:
        yield fill(collection)


def found(collection, *arguments, **options):
    return "".join(hit.file.stem[0] for hit in collection.search(*arguments, **options).hits)


@pytest.mark.parametrize("method", ["fused", "classic"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("tigers", "b"),
        ("photos of animals", "ab"),
        ("chien noir", "ac"),
        ("majakka", "c"),
        ('"black dog"', "a"),
        ("„black cat“", "c"),
        ('"with a"', "c"),
        ("dog -snow", "c"),
        ("chien -neige", "c"),
        ('dog -"black cat"', "a"),
        ("Crail", "d"),
        ("1923", "b"),
        ("p1987.12/4", "s"),
        ("exported", ""),
        ("submarine", ""),
        ("?!", ""),
    ],
)
def test_finds(archive, text, expected, method):
    assert "".join(sorted(found(archive, text, method=method))) == expected


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        (Filters(), "dabcse"),
        (Filters(keywords=("animals",)), "ab"),
        (Filters(keywords=("Cats", "water")), "b"),
        (Filters(keywords=("Dogs|tiger",)), ""),
        (Filters(folder=Path("trip")), "dse"),
        (Filters(tagged=False), "dcse"),
        (Filters(since="2019-08-02", until="2019"), "a"),
        (Filters(since="1923-01-01", until="2019-07"), "b"),
    ],
)
def test_browses_by_filter_newest_first(archive, filters, expected):
    assert found(archive, filters=filters) == expected


def test_top_sorting_and_pages(archive):
    whole = found(archive, "snow", top=99)
    assert len(whole) == len(PHOTOS)
    assert whole[0] == "a"
    page = archive.search("snow", top=5, offset=2, limit=2)
    assert (page.total, [hit.rank for hit in page.hits]) == (5, [3, 4])
    assert found(archive, "snow", top=5, offset=2, limit=2) == whole[2:4]
    assert found(archive, "animal", sort="oldest") == "ba"
    assert found(archive, "dog", sort="oldest") == "ac"


@given(st.text() | st.text('"-*()\\ :^aé1\0\ud800'))
def test_no_text_is_an_error(archive, text):
    assert all(0 <= hit.score <= 1 for hit in archive.search(text, top=3).hits)


def test_a_hyphen_or_stray_quote_is_not_an_operator(archive):
    parts = archive.search('close-up at -5 degrees, 12" record - live').parts
    assert [part.kind for part in parts] == ["subject"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"language": "xx"}, "Unknown language"),
        ({"top": 0}, "at least 1"),
        ({"like": ["nowhere.jpg"]}, "no photo nowhere.jpg"),
        ({"like": [999]}, "no photo number"),
        ({"filters": Filters(since="8/2019")}, "not a date"),
        ({"filters": Filters(folder=Path("elsewhere"))}, "no photos in the folder"),
        ({"text": "dog " * 1000}, "up to 2,000"),
    ],
)
def test_refuses(archive, options, message):
    with pytest.raises(TagkinError, match=message):
        archive.search(**{"text": "dog", **options})


def test_bm25_follows_its_formula(archive):
    index = word_index(archive.catalog)
    lengths = index.facts.length[index.facts.length > 0]
    options = (Option("dog", ("dog",), 1.0), Option("tiger", ("tiger",), 0.5))
    scores = bm25(index, [match(index, Concept("beast", options))])
    idf = math.log(1 + (6 - 2.5 + 0.5) / (2.5 + 0.5))
    norms = 2.2 / (1 + 1.2 * (0.5 + 0.5 * index.facts.length[1:4] / lengths.mean()))
    assert scores[1:4] == pytest.approx(idf * norms * [1, 0.5, 1])
    assert not scores[4:].any()


def test_each_thread_finds_what_it_has_just_accepted(collection):
    fill(collection)

    def accept_and_find(number):
        word = "kw" + "bcdfghjklmnp"[number]
        collection.accept(number % 6 + 1, [word])
        return collection.search(word).ids.tolist() == [number % 6 + 1]

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(accept_and_find, range(12)))
