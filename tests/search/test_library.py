import shutil
from datetime import date, timedelta

import pytest

from tagkin import Collection, Conflict, Filters, TagkinError
from tagkin.search.library import outline
from tests.helpers import QUICK
from tests.library import fill_library, look_alike, with_burst


@pytest.fixture
def ids(collection, make_photo):
    return fill_library(collection, make_photo)


def laid_out(collection, sort="newest", filters=None):
    return collection.timeline(collection.search(sort=sort, filters=filters), filters)


def test_vague_dates_and_undated_photos_have_headings_of_their_own(collection, ids):
    newest, oldest = laid_out(collection), laid_out(collection, "oldest")
    dated = [("2019-09-02", 1), ("2019-08-31", 4), ("2019-08", 1), ("1910s", 1), ("1910", 2)]
    assert [(h.date, h.photos) for h in newest.headings] == [*dated, ("", 1)]
    assert [(h.date, h.photos) for h in oldest.headings] == [*reversed(dated), ("", 1)]
    assert newest.ids[6:].tolist() == [ids[f"old/{name}.jpg"] for name in "bacd"]
    assert newest.shapes[:2].tolist() == [67, 160]


def test_headings_grow_coarser_where_each_day_has_one_photo(collection, make_photo):
    days = [date(2020, 1, 1) + timedelta(at) for at in range(40)]
    files = [make_photo(f"{day}.jpg") for day in days]
    collection.index(files[0].parent, descriptors=QUICK)
    assert laid_out(collection).headings == [("2020-02", 2020, 9), ("2020-01", 2020, 31)]
    assert len(laid_out(collection, filters=Filters(since="2020-02")).headings) == 9


def test_a_burst_needs_both_the_moment_and_the_look(collection, ids):
    assert laid_out(collection).bursts == []
    burst = with_burst(collection, ids)
    found = laid_out(collection)
    assert found.bursts == [(2, 3)]
    assert found.ids[2:5].tolist() == burst[::-1]
    assert laid_out(collection, filters=Filters(("boat",))).bursts == [(0, 2)]

    look_alike(collection, list(ids.values()))
    assert laid_out(collection).bursts == [(1, 4)]
    collection.forget(burst[2])  # That leaves three seconds before the quay.
    assert laid_out(collection).bursts == [(2, 2)]


def test_the_saved_outline_is_caught_up_or_made_again(collection, ids, monkeypatch):
    monkeypatch.setattr(outline, "_SAVE_AT", 5)
    with Collection(collection.catalog.folder) as other:
        laid_out(other)
    (saved,) = collection.catalog.derived("library").iterdir()
    with_burst(collection, ids)
    for _ in ("behind", "damaged"):
        with Collection(collection.catalog.folder) as other:
            assert laid_out(other).bursts == [(2, 3)]
        saved.write_bytes(saved.read_bytes()[:-70])


def test_only_copies_that_pass_the_filters_are_counted(collection, ids, tmp_path):
    assert ids["backup/a.jpg"] in laid_out(collection).with_copies
    old = laid_out(collection, filters=Filters(folder=tmp_path / "photos/old"))
    assert sorted(old.ids) == old.with_copies.tolist()


def test_a_keywords_count_is_what_its_filter_finds(collection, ids):
    counted = collection.commonest_keywords()
    assert counted.values[:3] == [("Animals", 3), ("boat", 3), ("Animals|horse", 2)]
    for keyword, count in counted.values:
        assert collection.search(filters=Filters((keyword,))).total == count
    assert collection.commonest_keywords(
        limit=1, among=[ids["old/b.jpg"], ids["trip/b1.jpg"], ids["trip/b2.jpg"]]
    ).values == [("boat", 2)]


def test_a_deleted_or_replaced_photo_no_longer_counts(collection, ids, make_photo, tmp_path):
    (tmp_path / "photos/trip/quay.jpg").unlink()
    make_photo("trip/b1.jpg")
    collection.index(tmp_path / "photos", tmp_path / "table.csv", descriptors=QUICK)
    counts = collection.keyword_counts(present=True)
    assert "quay" not in counts and collection.keyword_counts()["quay"] == 1
    assert counts["boat"] == collection.search(filters=Filters(("boat",))).total == 3


def test_the_tree_has_only_the_new_name_of_a_renamed_folder(collection, ids, tmp_path):
    def tree():
        return [("/".join(folder.levels), folder.photos) for folder in collection.folder_tree()]

    below = [("", 11), ("/backup", 1), ("/old", 4), ("/trip", 6)]
    below += [("/trip/day 2", 1), ("/trip/day 10", 1)]
    assert tree() == [(f"photos{name}", count) for name, count in below]
    (tmp_path / "photos/old/d.jpg").unlink()
    collection.index(tmp_path / "photos", descriptors=QUICK)
    collection.index((tmp_path / "photos").rename(tmp_path / "pictures"), descriptors=QUICK)
    assert [name for name, _ in tree()] == [f"pictures{name}" for name, _ in below]


def test_indexed_folders_of_one_name_are_told_apart(collection, ids, tmp_path):
    other = shutil.copytree(tmp_path / "photos/backup", tmp_path / "drive/photos")
    collection.index(other, descriptors=QUICK)
    roots = [folder.levels for folder in collection.folder_tree() if len(folder.levels) == 1]
    assert roots == [(str(other),), (str(tmp_path / "photos"),)]


def test_saved_searches(collection):
    collection.save_search(" Old  boats ", "q=boat&until=1950")
    collection.save_search("all", "")
    with pytest.raises(Conflict):
        collection.save_search("Old boats", "q=ship")
    for name, search in ((" ", ""), ("x" * 101, ""), ("x", "q" * 20_001)):
        with pytest.raises(TagkinError, match="characters"):
            collection.save_search(name, search)
    with Collection(collection.catalog.folder) as other:
        assert list(other.saved_searches().items()) == [
            ("all", ""),
            ("Old boats", "q=boat&until=1950"),
        ]
        other.save_search("Old boats", "q=ship", replace=True)
        other.remove_search("all")
    assert collection.saved_searches() == {"Old boats": "q=ship"}
    with pytest.raises(TagkinError, match="No search"):
        collection.remove_search("all")


def test_saved_searches_are_history_and_follow_a_renamed_keyword(collection, make_photo):
    photo = make_photo("a.jpg")
    collection.index(photo.parent, descriptors=QUICK)
    collection.accept(photo, ["Boats|ferry"])
    collection.save_search("Ferries", "q=Boats&keyword=Boats%7Cferry")
    collection.undo(collection.remove_search("Ferries").id)
    renaming = collection.rename_keyword("Boats", "Ships & co")
    assert collection.saved_searches() == {"Ferries": "q=Boats&keyword=Ships+%26+co%7Cferry"}
    collection.undo(renaming.id)
    assert collection.saved_searches() == {"Ferries": "q=Boats&keyword=Boats%7Cferry"}
