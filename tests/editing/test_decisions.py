import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tagkin import Collection, Conflict, TagkinError
from tests.helpers import QUICK, keywords_by_name, xmp


@pytest.fixture
def tagged(collection, make_photo):
    make_photo("a.jpg", xmp=xmp("lake", "boat", caption="A lake"))
    collection.index(make_photo("b.jpg").parent, descriptors=QUICK)
    collection.accept("b.jpg", ["Animals|Cats|tiger", "Animals|bear"])
    return collection


def test_a_decision_is_on_disk_at_once(tagged):
    tagged.reject("a.jpg", "BOAT")
    with Collection(tagged.catalog.folder) as other:
        photo = other.photo("a.jpg")
    assert (photo.keywords, photo.rejected) == (("lake",), ("boat",))


def test_a_typed_keyword_takes_the_collections_spelling(tagged):
    tagged.accept("a.jpg", " Tiger ")
    tagged.reject("b.jpg", "bear")
    assert keywords_by_name(tagged) == {
        "a.jpg": ["lake", "boat", "Animals|Cats|tiger"],
        "b.jpg": ["Animals|Cats|tiger"],
    }


def test_renaming_moves_a_branch_merges_and_keeps_order(tagged):
    tagged.rename_keyword("animals", "Fauna")
    tagged.rename_keyword("lake", "Lake")
    assert keywords_by_name(tagged) == {
        "a.jpg": ["Lake", "boat"],
        "b.jpg": ["Fauna|Cats|tiger", "Fauna|bear"],
    }
    tagged.rename_keyword("boat", "Lake")
    assert tagged.keyword_counts() == {"Fauna|bear": 1, "Fauna|Cats|tiger": 1, "Lake": 1}
    assert tagged.photo("a.jpg").rejected == ()


def test_undoing_one_action_leaves_later_ones(tagged):
    first = tagged.accept("a.jpg", ["sky", "reeds"])
    tagged.reject("a.jpg", "reeds")
    tagged.accept("a.jpg", "duck")
    tagged.undo(first.id)
    photo = tagged.photo("a.jpg")
    assert (photo.keywords, photo.rejected) == (("lake", "boat", "duck"), ("reeds",))


def test_a_stale_edit_is_refused(tagged):
    tagged.edit("a.jpg", caption="First", expected={"caption": "A lake"})
    with pytest.raises(Conflict, match="First"):
        tagged.edit("a.jpg", caption="Second", expected={"caption": "A lake"})
    assert tagged.photo("a.jpg").caption == "First"


def test_programs_own_tags_do_not_make_a_photo_tagged(collection, make_photo):
    collection.index(make_photo("a.jpg").parent, descriptors=QUICK)
    collection.accept("a.jpg", "darktable|exported")
    assert collection.status().untagged == 1


@pytest.mark.parametrize("keyword", ["", " | ", "a\0b", "\udce9", "x" * 1001])
def test_a_bad_keyword_changes_nothing(tagged, keyword):
    with pytest.raises(TagkinError):
        tagged.accept("a.jpg", ["good", keyword])
    assert tagged.photo("a.jpg").keywords == ("lake", "boat")


WORDS = st.sampled_from(["lake", "LAKE", "boat", "tiger", "Animals", "Water|lake", "sky"])
STEPS = st.tuples(
    st.sampled_from(["accept", "reject", "rename", "caption", "reorder"]),
    st.sampled_from(["a.jpg", "b.jpg"]),
    WORDS,
    WORDS,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(steps=st.lists(STEPS, max_size=6))
def test_undo_retraces_any_steps(tagged, steps):
    def state():
        photos = [(p.keywords, p.sources, p.rejected, p.caption) for p in tagged.export()]
        return photos, tagged.keyword_counts()

    history = []
    for verb, photo, word, other in steps:
        before = state()
        try:
            if verb == "rename":
                tagged.rename_keyword(word, other)
            elif verb == "caption":
                tagged.edit(photo, caption=word)
            else:
                getattr(tagged, verb)(photo, [word])
        except TagkinError:
            assert state() == before
        else:
            history.append(before)
    for before in reversed(history):
        tagged.undo()
        assert state() == before
