"""Every change is an entry, and undoing one leaves what the others imply."""

import os
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tagkin import Collection, TagkinError
from tagkin.keywords import is_within
from tagkin.search.fused.meaning import CaptionVectors
from tagkin.search.index.words import word_index


@pytest.fixture
def two(archive, collection):
    archive.photo("a.jpg", 1, "lake", caption="First"), archive.photo("b.jpg", 2, "boat")
    archive.index()
    return collection


WORDS = st.sampled_from(["lake", "boat", "sky", "pier"])
VERBS = st.sampled_from(["accept", "reject", "rename", "caption"])
STEPS = st.lists(st.tuples(VERBS, st.sampled_from(["a.jpg", "b.jpg"]), WORDS, WORDS), max_size=8)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(steps=STEPS, chance=st.randoms(use_true_random=False))
def test_undo_in_any_order_agrees_with_never_having_done_it(two, steps, chance):
    with suppress(TagkinError):
        while True:  # What a failed example left.
            two.undo()
    done = {}
    for verb, name, word, other in steps:
        with suppress(TagkinError):
            if verb == "rename":
                action = two.rename_keyword(word, other)
            elif verb == "caption":
                action = two.edit(name, caption=word)
            else:
                action = getattr(two, verb)(name, word)
            done[action.id] = verb, name, word, other
    for entry in chance.sample(list(done), len(done)):
        two.undo(entry)
        del done[entry]
        keywords, captions = {"a.jpg": {"lake"}, "b.jpg": {"boat"}}, {"a.jpg": "First", "b.jpg": ""}
        for verb, name, word, other in done.values():
            if verb == "rename":
                keywords = {
                    n: {other if k == word else k for k in its} for n, its in keywords.items()
                }
            elif verb == "caption":
                captions[name] = word
            else:
                (keywords[name].add if verb == "accept" else keywords[name].discard)(word)
        found = {photo.name: (set(photo.keywords), photo.caption) for photo in two.export()}
        assert found == {name: (keywords[name], captions[name]) for name in keywords}


def test_every_kind_of_change_is_an_entry_that_outlives_a_restart(archive, two):
    def state(collection):
        files = {path.name: path.read_bytes() for path in archive.root.glob("a.*")}
        photos = [(photo.keywords, photo.caption) for photo in collection.export()]
        return files, photos, collection.never_suggested(), collection.vocabulary()

    states = [state(two)]
    table = archive.put("t.csv", b"file,caption,keywords\nb.jpg,Listed,oar\n")
    for change in (
        lambda: two.accept("a.jpg", "sky"),
        lambda: archive.index(table=table),
        lambda: two.write("a.jpg"),
        lambda: (archive.photo("b.jpg", 2, "ship"), archive.index(table=table)),
        lambda: two.never_suggest("sky"),
        lambda: two.keep_vocabulary(["sky", "sea"]),
        lambda: two.forget("a.jpg"),
    ):
        change()
        states.append(state(two))
    with Collection(two.catalog.folder) as again:
        kinds = ["forget", "settings", "settings", "outside", "write", "table", "decide"]
        assert [entry.kind for entry in again.history()] == kinds
        for expected in reversed(states[:-1]):
            assert again.undo().restored == 1
            assert state(again) == expected
        assert all(entry.undone for entry in again.history())
        with pytest.raises(TagkinError, match="nothing to undo"):
            again.undo()


def test_undo_says_what_it_left(two, tagkin):
    first = two.accept(["a.jpg", "b.jpg"], "sky")
    two.accept("b.jpg", "sky")
    said = tagkin("undo", first.id).err
    assert "b.jpg: sky stays" in said and "Restored 1 photo" in said
    assert "undone already" in tagkin("undo", first.id).err
    assert [entry["undone"] for entry in tagkin("history", "--format", "jsonl").records] == [0, 1]


def test_undoing_what_was_written_is_pending(archive, two):
    actions = [two.rename_keyword("lake", "loch"), two.edit("a.jpg", caption="Second")]
    two.write(embed=True)
    for action in actions:
        two.undo(action.id)
    (change,) = two.write(embed=True).changes
    assert (change.added, change.removed, change.texts[0].after) == (("lake",), ("loch",), "First")


def test_a_write_waits_for_the_entries_that_built_on_it(archive, two):
    before = (archive / "a.jpg").read_bytes()
    writes = []
    for keyword in ("sky", "sea"):
        two.accept("a.jpg", keyword)
        writes.append(two.write(embed=True).action.id)
    with pytest.raises(TagkinError, match=f"Entry {writes[1]} .wrote 1 file"):
        two.undo(writes[0])
    two.forget("a.jpg")
    with pytest.raises(TagkinError, match=r"forget a\.jpg"):
        two.undo(writes[1])
    two.undo(), two.undo(writes[1]), two.undo(writes[0])
    assert (archive / "a.jpg").read_bytes() == before


def test_undoing_a_write_does_not_set_a_trap_for_the_next_undo(archive, two):
    two.accept(["a.jpg", "b.jpg"], "sky")
    two.write()
    archive.sidecar("a.jpg.xmp", "lake", "sky", "theirs")
    undone = two.undo()
    assert (undone.restored, len(undone.left)) == (1, 1)
    assert two.undo().kind == "decide"


def test_undoing_forget_after_indexing_again_brings_the_decisions_back(archive, two):
    two.accept("a.jpg", "sky")
    two.forget(archive.root)
    assert two.status().folders == []
    assert archive.index().encoded == 0 and archive.keywords("a.jpg") == ["lake"]
    forgetting = two.history()[0].id
    two.accept("a.jpg", "since")
    two.undo(forgetting)
    assert [photo.keywords for photo in two.export()] == [("lake", "sky", "since"), ("boat",)]
    assert two.forget(missing=True) == []


@pytest.mark.parametrize("forgotten", ["just now", "before", "before, and not named"])
def test_purge_leaves_no_trace(archive, two, forgotten):
    archive.photo("zzfolder/zzname.jpg", 3, "zzfile", caption="zzcaption")
    archive.index()
    two.accept("zzfolder", "zzaccepted"), two.reject("zzfolder", "zzrejected")
    two.decide({two.photo("zzfolder/zzname.jpg").id: "zzshared", two.photo("a.jpg").id: "sky"})
    two.write(embed=True)
    with two.thumbnails() as thumbnails:
        thumbnails.of_photo(photo := two.photo("zzfolder/zzname.jpg"), "small")
    assert two.search("zzfile").total == 1
    if forgotten != "just now":
        two.forget("zzfolder")
    assert len(two.forget(None if "not named" in forgotten else "zzfolder", purge=True)) == 1
    assert two.search("zzfile").total == 0
    for path in two.catalog.folder.rglob("*"):
        for word in b"folder", b"name", b"file", b"caption", b"accepted", b"rejected", b"shared":
            assert path.is_dir() or b"zz" + word not in path.read_bytes(), path
    with_thumbnails = {path.name.partition("-")[0] for path in two.catalog.folder.rglob("*.jpg")}
    assert with_thumbnails == {str(each.id) for each in two.export()}
    assert not two.catalog.vectors("wavelet").matrix[photo.id].any()
    assert [two.undo().summary for _ in range(2)] == ["wrote 1 file", "change 1 photo"]
    assert [photo.keywords for photo in two.export()] == [("lake",), ("boat",)]


def test_a_rename_carries_bars_and_the_vocabulary(archive, two):
    two.accept("a.jpg", ["private|clinic", "private|home"])
    two.never_suggest("private")
    two.keep_vocabulary(["private", "\tclinic", "\t\t{surgery}", "boat"])
    renaming = two.rename_keyword("private", "hidden")
    assert two.never_suggested() == ["hidden"]
    assert two.vocabulary() == ["hidden", "hidden|clinic", "boat"]
    two.rename_keyword("hidden|clinic", "Places|clinic")
    assert two.never_suggested() == ["hidden", "Places|clinic"]
    offered = [each.keyword for each in next(two.suggest("b.jpg", top=9)).keywords]
    assert not [each for each in offered if "clinic" in each or is_within(each, "hidden")]
    two.undo(renaming.id)
    assert two.never_suggested() == ["private"]
    assert archive.keywords("a.jpg") == ["lake", "private|clinic", "private|home"]


@pytest.mark.parametrize("mending", ["undo", "reject", "forget"])
def test_a_spelling_that_no_photo_has_is_forgotten(archive, two, mending):
    two.accept("a.jpg", "nORWAY")
    {"undo": two.undo, "reject": lambda: two.reject("a.jpg", "norway")}.get(
        mending, lambda: two.forget("a.jpg")
    )()
    two.accept("b.jpg", "Norway")
    assert "Norway" in two.keyword_counts() and archive.keywords("b.jpg") == ["boat", "Norway"]


@pytest.mark.parametrize("path", [".", "", " ", "./a.jpg", "trip", "b.jpg", "../photos/../trip"])
@pytest.mark.parametrize(
    "command",
    ["forget", "accept {} x", "write", "export", "suggest", "edit {} --title x", "search --folder"],
)
def test_a_path_that_means_something_here_never_means_an_indexed_folder(
    archive, two, tagkin, tmp_path, path, command
):
    archive.photo("trip/c.jpg", 3)
    archive.index()
    (tmp_path / "elsewhere/trip").mkdir(parents=True)
    (tmp_path / "elsewhere/b.jpg").touch()
    os.chdir(tmp_path / "elsewhere")
    words = (command if "{}" in command else command + " {}").split()
    run = tagkin(*(path if word == "{}" else word for word in words))
    assert (run.code, run.out, two.history()) == (1, "", [])


def test_a_name_that_two_indexed_folders_have_is_refused(archive, collection):
    for number, root in enumerate(("one", "two")):
        archive.photo(f"{root}/2020/{root}.jpg", number)
        archive.index(root)
    with pytest.raises(TagkinError, match="several"):
        collection.accept("2020", "Oslo")
    collection.accept("2020/ONE.jpg", "Oslo"), collection.accept("Photos/TWO/2020", "Bergen")
    assert [photo.keywords for photo in collection.export()] == [("Oslo",), ("Bergen",)]


def test_a_folder_does_not_stand_for_photos_that_have_left_it(archive, two, tmp_path):
    (archive / "b.jpg").rename(tmp_path / "b.jpg")
    archive.index()
    two.accept(archive.root, "this shoot")
    assert two.keyword_counts()["this shoot"] == 1


def test_purge_erases_one_captions_vector_and_keeps_the_others(drawn):
    photo, *others = (each for each in drawn.export() if each.caption)
    drawn.forget(photo.id, purge=True)
    captions = CaptionVectors(drawn.catalog)
    assert not len(captions.pending(word_index(drawn.catalog)))
    rows = captions.rows(np.array([photo.id, others[0].id]))
    assert rows.any(axis=1).tolist() == [False, True]


def test_a_forgotten_photo_comes_back_as_the_other_entries_imply(archive, two):
    two.accept("a.jpg", ["sky", "boat"])
    two.forget("a.jpg")
    forgetting = two.history()[0].id
    two.rename_keyword("boat", "ship")
    archive.move("a.jpg", "moved/c.jpg")
    archive.index()
    two.undo(forgetting)
    assert archive.keywords("moved/c.jpg") == ["lake", "sky", "ship"]
    assert two.status().photos == 2
