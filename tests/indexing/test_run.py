import os
import unicodedata

import pytest

from tagkin import TagkinError
from tests.helpers import QUICK, keywords_by_name, xmp


def test_an_unreadable_photo_is_reported_once_and_keeps_its_text(collection, make_photo):
    folder = make_photo("good.jpg").parent
    (folder / "empty.jpg").touch()
    (folder / "broken.jpg").write_bytes(b"not a picture")
    (folder / "broken.xmp").write_bytes(xmp("harbour"))
    report = collection.index(folder, descriptors=QUICK)
    assert report.encoded == 1
    assert sorted(problem.file.name for problem in report.problems) == ["broken.jpg", "empty.jpg"]
    assert keywords_by_name(collection) == {"good.jpg": [], "broken.jpg": ["harbour"]}
    assert "broken.jpg" not in str(collection.index(folder).problems)
    assert "broken.jpg" in str(collection.index(folder, retry=True).problems)
    make_photo("broken.jpg")
    assert collection.index(folder).encoded == 1


def test_a_retry_also_reads_metadata_again(collection, make_photo):
    folder, files = make_photo("a.jpg").parent, collection.catalog.files
    collection.index(folder, descriptors=[])
    (file,) = files.of_photos([collection.photo("a.jpg").id])
    with collection.catalog.transaction():
        files.store(file._replace(problem="an earlier release could not read it"))
    collection.index(folder)
    assert collection.problems()
    collection.index(folder, retry=True)
    assert not collection.problems()


def test_an_interrupted_run_resumes_and_its_text_is_there_first(collection, make_photo):
    (folder,) = {make_photo(f"{number}.jpg", xmp=xmp("quay")).parent for number in range(40)}

    def stop(stage, done, total):
        if stage == "Encoding photos" and done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        collection.index(folder, descriptors=QUICK, progress=stop)
    status = collection.status()
    assert status.tagged == 40
    assert 0 < status.vectors[QUICK] < 40
    assert collection.index(folder).encoded == 40 - status.vectors[QUICK]


def test_what_a_table_gave_stays_until_a_table_changes_it(collection, make_photo, tmp_path):
    folder = make_photo("sub/Café.jpg", xmp=xmp("own")).parents[1]
    table = tmp_path / "table.csv"
    typed = unicodedata.normalize("NFD", "SUB\\café.JPG")
    table.write_text(f"file,caption,keywords\n{typed},A café,a; b\nlost.jpg,Gone,c\n")
    report = collection.index(folder, table, QUICK)
    assert "line 3" in report.problems[0].cause
    assert "lost.jpg" in report.problems[0].cause
    collection.index(folder)
    assert keywords_by_name(collection) == {"Café.jpg": ["own", "a", "b"]}
    table.write_text("file,keywords\nsub/Café.jpg,b\n")
    collection.index(folder, table)
    photo = collection.photo("sub/Café.jpg")
    assert (photo.keywords, photo.caption) == (("own", "b"), "A café")


def test_a_tables_bare_names_reach_subfolders_but_never_guess(collection, make_photo, tmp_path):
    collection.index(make_photo("other/elsewhere.jpg").parent, descriptors=QUICK)
    for name in ("x/bare", "x/part", "x/elsewhere", "x/twice", "y/twice", "x/named"):
        make_photo(f"own/{name}.jpg")
    rows = ["BARE", r"own\x\part", "elsewhere", "twice", "x/named", "named"]
    table = tmp_path / "table.csv"
    table.write_text("file,keywords\n" + "".join(f"{n}.jpg,k{i}\n" for i, n in enumerate(rows)))
    report = collection.index(tmp_path / "photos/own", table)
    tagged = {photo.name: photo.keywords for photo in collection.export() if photo.keywords}
    assert tagged == {"bare.jpg": ("k0",), "part.jpg": ("k1",), "named.jpg": ("k4",)}
    assert ["several" in problem.cause for problem in report.problems] == [True, True, False]


def test_control_characters_in_a_tables_caption_do_not_block_a_write(collection, make_photo):
    folder = make_photo("a.jpg").parent
    (folder / "table.csv").write_text("file,caption\na.jpg,one\vtwo\x01!\n")
    collection.index(folder, folder / "table.csv", QUICK)
    (change,) = collection.write(tables=True).changes
    assert (change.outcome, change.texts[0].after) == ("written", "one\ntwo!")
    assert collection.pending_photos(tables=True) == []


def test_a_model_that_fails_to_load_does_not_join_the_catalog(collection, make_photo, monkeypatch):
    def fail(self):
        raise TagkinError("Could not download")

    monkeypatch.setattr("tagkin.descriptors.siglip2.Siglip2.warm", fail)
    folder = make_photo("a.jpg").parent
    with pytest.raises(TagkinError, match="download"):
        collection.index(folder)
    collection.index(folder, descriptors=QUICK)
    collection.index(folder)
    assert collection.status().vectors == {QUICK: 1}


def test_an_oversized_sidecar_is_neither_read_nor_replaced(collection, make_photo):
    photo = make_photo("a.jpg")
    with photo.with_suffix(".xmp").open("wb") as sidecar:
        sidecar.truncate(17 << 20)
    assert "limit" in collection.index(photo.parent, descriptors=QUICK).problems[0].cause
    collection.accept("a.jpg", "sky")
    assert "limit" in collection.write().changes[0].reason


def test_bad_arguments_leave_the_catalog_empty(collection, make_photo, tmp_path):
    folder = make_photo("a.jpg").parent
    (tmp_path / "table.csv").write_text("colour,size\nred,1\n")
    with pytest.raises(TagkinError, match="file"):
        collection.index(folder, tmp_path / "table.csv", QUICK)
    with pytest.raises(TagkinError, match="no descriptor 'sift'"):
        collection.index(folder, descriptors="sift")
    assert collection.status().folders == []


def test_indexing_writes_nothing_into_the_photo_folder(collection, make_photo):
    folder = make_photo("a.jpg").parent
    before = [(path, path.stat().st_ctime_ns) for path in [folder, *folder.iterdir()]]
    collection.index(folder, descriptors=QUICK)
    assert [(path, path.stat().st_ctime_ns) for path in [folder, *folder.iterdir()]] == before


def test_any_file_name_can_be_indexed_and_named(collection, make_photo):
    names = [os.fsdecode(b"caf\xe9.jpg"), "caf\u00e9.jpg", "cafe\u0301.jpg", "a\nb 'c'.jpg"]
    (folder,) = {make_photo(name).parent for name in names}
    assert collection.index(folder, descriptors=QUICK).encoded == 4
    for number, name in enumerate(names):
        collection.accept(folder / name, f"k{number}")
    assert keywords_by_name(collection) == {name: [f"k{n}"] for n, name in enumerate(names)}
    assert collection.index(folder).unchanged == 4
