"""Negation on pictures, with the models."""

import pytest

from tagkin import Filters

UNTAGGED = Filters(tagged=False)


def subjects(result, sample, sure=True):
    return [sample.truth[hit.photo.name][0] for hit in result.hits if hit.sure == sure]


@pytest.mark.parametrize("text", ["sea without boats", "sea -boat", "mer sans bateaux"])
def test_a_picture_with_no_text_is_ruled_out(drawn, drawn_sample, text):
    assert "boat" in subjects(drawn.search("sea", filters=UNTAGGED), drawn_sample)
    assert set(subjects(drawn.search(text, filters=UNTAGGED), drawn_sample)) == {"sunset"}


def test_negation_needs_no_subject_and_top_still_reaches_all(drawn, drawn_sample):
    kept = subjects(drawn.search("without cars", filters=UNTAGGED), drawn_sample)
    assert "car" not in kept and len(kept) >= 12
    result = drawn.search("without cars", filters=UNTAGGED, top=99)
    assert subjects(result, drawn_sample, sure=False).count("car") == 2


def test_a_related_keyword_makes_a_photo_less_sure(drawn):
    result = drawn.search("road without automobiles")
    assert not any("car" in hit.photo.keywords for hit in result.hits)


@pytest.mark.parametrize("word", ["asdfgh", "Tobren", "2019", "IMG_0042", "edited"])
def test_what_no_picture_can_show_rules_none_out(drawn, word):
    assert drawn.search(f"-{word}").total == drawn.search().total
