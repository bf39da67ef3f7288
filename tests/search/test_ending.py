"""Where a list ends: its two parts, words that name nothing visible, and photos marked bad."""

from dataclasses import replace

import numpy as np
import pytest

from tagkin import Collection
from tagkin.catalog.state import FACTS
from tagkin.indexing.table import record_rows
from tagkin.search.engine import Searcher
from tagkin.search.ordering import ordered
from tagkin.search.ranking import Ranking
from tagkin.search.request import Request
from tests.scenes import SUBJECTS
from tests.synthetic import add_synthetic

NOTHING = (
    "asdfgh",
    "Tobren",
    "Aunt Mildred",
    "Harold Finchley",
    "DSC_0042",
    "98127",
    "Anna",
    "john",
    "Peter Miller",
    "Светлана",
    "фывапр",
)


def showing(subject):
    """The ids of a subject's six drawings. The last two have no text."""
    first = 6 * list(SUBJECTS).index(subject) + 1
    return list(range(first, first + 6))


@pytest.fixture
def bare(drawn, tmp_path):
    """The drawings without any text."""
    with Collection(tmp_path / "bare") as collection:
        add_synthetic(collection, drawn.catalog.vectors("siglip2").matrix[1:49])
        yield collection


@pytest.mark.parametrize("name", ["drawn", "bare"])
def test_words_that_name_nothing_find_nothing_but_the_best_can_be_asked_for(request, name):
    collection = request.getfixturevalue(name)
    found = {text: collection.search(text, less_sure=True).total for text in NOTHING}
    assert found == dict.fromkeys(NOTHING, 0)
    best = collection.search("Tobren", top=5)
    assert (best.total, best.sure, best.less_sure) == (5, 0, 5)


def test_what_suits_every_picture_a_little_is_nowhere_sure(corel, tmp_path):
    with Collection(tmp_path / "bare") as bare:
        add_synthetic(bare, corel.catalog.vectors("siglip2").matrix[1:121])
        assert bare.search("screenshot").sure == 0
        assert bare.search("bird").sure > 5


@pytest.mark.parametrize(
    ("text", "subject"),
    [("Matterhorn", "mountain"), ("żaglówka", "boat"), ("Mondsichel", "moon"), ("🚗", "car")],
)
def test_rare_words_and_famous_names_still_find_pictures(bare, text, subject):
    assert bare.search(text, less_sure=True).ids[0] in showing(subject)


@pytest.mark.parametrize("text", ["grandma", "Uncle"])
def test_a_word_that_people_are_called_by_is_no_unknown_name(bare, text):
    assert bare.search(text, less_sure=True).total


def test_a_rare_word_of_a_foreign_sentence_is_not_passed_over(bare):
    assert bare.search("Ein Hund läuft den Hügel hinunter.").text_only == ()
    assert bare.search("Un chien s'ébroue dans l'eau").text_only == ()
    assert bare.search("A boat with Tobren.").text_only == ("Tobren",)


def test_a_name_finds_the_photos_that_have_it_and_not_their_look_alikes(drawn):
    moon = showing("moon")[0]
    drawn.accept([moon], ["Harold Finchley"])
    assert drawn.search("Harold Finchley").ids.tolist() == [moon]
    namesake = drawn.search("Tobren Finchley", less_sure=True)
    assert (namesake.sure, namesake.ids.tolist()) == (0, [moon])


@pytest.mark.parametrize("method", ["fused", "classic"])
def test_a_file_number_finds_no_other_file_of_that_camera(drawn, method):
    record_rows(drawn.catalog, {3: {"caption": "DSC_0041"}, 9: {"caption": "DSC_0043"}}, "a table")
    found = [drawn.search(f"DSC_004{n}", method=method, less_sure=True).ids for n in (2, 3)]
    assert [ids.tolist() for ids in found] == [[], [9]]


@pytest.mark.parametrize("name", ["drawn", "bare"])
def test_beside_a_subject_nonsense_is_left_out_and_an_unknown_name_leaves_it_less_sure(
    request, name
):
    collection = request.getfixturevalue(name)
    boats = collection.search("sailboat").ids.tolist()
    assert boats
    assert collection.search("sailboat qwxzt").ids.tolist() == boats
    named = collection.search("Sarah sailboat", less_sure=True)
    assert (named.sure, named.ids[: len(boats)].tolist(), named.text_only) == (0, boats, ("Sarah",))


def test_a_subject_without_the_name_beside_it_is_less_sure(drawn):
    named, *others = showing("boat")[:4]
    drawn.accept([named], ["Tobren"])
    result = drawn.search("Tobren in a boat", less_sure=True)
    assert result.ids[: result.sure].tolist() == [named]
    assert set(others) <= set(result.ids[result.sure :])


def test_a_marked_photo_of_something_else_takes_no_match_away(bare):
    first, *_ = showing("forest")
    for asked in ({"like": [first]}, {"text": "forest"}):
        before = set(bare.search(**asked).ids)
        assert len(before) > 2
        for other in ("house", "flowers", "moon"):
            assert set(bare.search(**asked, bad=showing(other)[:1]).ids) == before


def test_look_alikes_of_a_marked_photo_go_down_but_stay_in_the_list(drawn):
    before = drawn.search("grass", less_sure=True).ids.tolist()
    [kind] = [
        showing(name) for name in ("house", "forest", "flowers") if before[0] in showing(name)
    ]
    after = drawn.search("grass", bad=before[:1], less_sure=True)
    assert set(after.ids) == set(before[1:])
    assert after.ids[0] not in kind
    assert all(hit.sure for hit in after.hits if "grass" in hit.photo.keywords)
    scores = [hit.score for hit in after.hits]
    assert scores == sorted(scores, reverse=True)


def test_look_alikes_of_a_rejected_photo_go_down_but_stay_in_the_list(bare):
    before = bare.search("landscape", less_sure=True).ids.tolist()
    [alike] = [showing(name) for name in SUBJECTS if before[0] in showing(name)]
    bare.reject(before[0], ["landscape"])
    after = bare.search("landscape", less_sure=True).ids.tolist()
    assert set(after) == set(before[1:])
    places = [np.flatnonzero(np.isin(ids, alike)).mean() for ids in (before[1:], after)]
    assert places[0] < places[1]


def test_a_rejected_keyword_of_two_words_is_not_guessed_back(bare):
    first = int(bare.search("crescent moon").ids[0])
    bare.reject(first, ["crescent moon"])
    assert first not in bare.search("crescent moon", less_sure=True).ids


@pytest.fixture
def order(bare):
    """Orders ten photos with made-up scores: 1 to 3 are sure, 4 to 6 less so, and 10 is newest."""
    dates = {id: {FACTS: {"date": [f"{2000 + id}-01-01"]}} for id in range(1, 11)}
    record_rows(bare.catalog, dates, "a table")
    query, ids = Searcher(bare.catalog).understand(Request()), np.arange(49)
    ranking = Ranking(1 - ids.astype("f4") / 50, ids <= 3, ids <= 6, dict)

    def run(doubted=(), **options):
        asked = replace(query, doubted=np.isin(ids, doubted) if doubted else None)
        found = ordered(asked, ranking, Request(**options))
        return found.ids.tolist(), found.sure, found.less_sure

    return run


def test_both_parts_are_counted_and_the_second_is_listed_on_request(order):
    assert order() == ([1, 2, 3], 3, 3)
    assert order(less_sure=True) == ([1, 2, 3, 4, 5, 6], 3, 3)
    assert order(top=2) == ([1, 2], 2, 0)
    assert order(top=8) == ([1, 2, 3, 4, 5, 6, 7, 8], 3, 5)
    assert order(doubted=[1], less_sure=True) == ([2, 3, 1, 4, 5, 6], 2, 4)


def test_sorting_by_date_keeps_the_parts_apart(order):
    assert order(sort="newest", less_sure=True) == ([3, 2, 1, 6, 5, 4], 3, 3)


def test_the_classic_method_has_photos_with_some_of_the_words_as_less_sure(drawn):
    result = drawn.search("sky wheels road", method="classic", less_sure=True)
    assert set(result.ids[: result.sure]) == set(showing("car")[:4])
    assert set(showing("boat")[:4]) <= set(result.ids[result.sure :])


def test_a_title_does_not_hide_a_photo_that_looks_like_those_with_a_keyword(drawn, tmp_path):
    moons = showing("moon")
    keywords = [[] if id % 2 else ["lullaby" if id in moons else "day"] for id in range(1, 49)]
    with Collection(tmp_path / "titled") as titled:
        vectors = drawn.catalog.vectors("siglip2").matrix[1:49]
        add_synthetic(titled, vectors, keywords, [f"Sheet {id}" for id in range(1, 49)])
        assert set(titled.search("lullaby").ids) == set(moons)


@pytest.mark.parametrize("typed", ["(boat)", "[boat]", "#boat", "boat?!", "*boat*", "【boat】"])
def test_signs_around_a_word_change_nothing(drawn, typed):
    plain, signed = (
        [(hit.photo.id, hit.score, hit.sure) for hit in drawn.search(text, less_sure=True).hits]
        for text in ("boat", typed)
    )
    assert plain and signed == plain
