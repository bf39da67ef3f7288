"""What a new name stands for, and finding entries in the journal."""

import pytest


@pytest.fixture
def tagged(collection, make_photo):
    make_photo("a.jpg")
    collection.index(make_photo("b.jpg").parent, descriptors=[])
    return collection


@pytest.mark.parametrize(
    ("keywords", "old", "new", "after", "alike"),
    [
        (["tracks", "Vehicles|cars"], "tracks", "Cars", ["Vehicles|cars"], []),
        (["tracks", "A|cars", "B|cars"], "tracks", "cars", None, ["A|cars", "B|cars"]),
        (["Toys|cars", "Vehicles|cars"], "Toys|cars", "cars", None, ["Vehicles|cars"]),
        (["A|oak", "B|trees"], "A", "trees", ["B|trees", "trees|oak"], ["B|trees"]),
    ],
)
def test_a_last_level_merges_only_where_that_is_plain(tagged, keywords, old, new, after, alike):
    tagged.decide({1: keywords[:1], 2: keywords[1:]})
    assert tagged.plan_rename(old, new).alike == alike
    tagged.rename_keyword(old, new)
    assert set(tagged.keyword_counts()) == set(after or [new, *keywords[1:]])


def test_the_journal_is_paged_and_filtered(tagged):
    first, second, _ = (tagged.accept(1, keyword) for keyword in ("Żubr", "a*[b]", "ab"))
    bar = tagged.never_suggest("ab")
    assert tagged.history(1, before=second.id) == tagged.history(containing="żUBR") == [first]
    assert tagged.history(containing="A*[") == [second]
    assert tagged.history(kinds=["settings", "write"]) == [bar]


def test_the_command_says_whether_it_merged(tagged, tagkin):
    tagged.decide({1: ["tracks", "oak"], 2: ["Vehicles|cars", "A|trees", "B|trees"]})
    assert "to Vehicles|cars on 1 photo, merging the two" in tagkin("rename", "tracks", "cars").err
    said = tagkin("rename", "oak", "trees").err
    assert "stays apart from A|trees and B|trees" in said and "merging" not in said
