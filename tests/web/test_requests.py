import csv
import io
import shutil

import pytest

from tests.helpers import QUICK


@pytest.fixture
def api(collection, make_photo, serve, tmp_path):
    """The photo in `trip` has a copy outside it, which alone has the query's word in its text."""
    original = make_photo("mill.jpg")
    make_photo("trip/mill race.jpg")
    shutil.copy(original, original.parent / "trip/mill copy.jpg")
    (tmp_path / "t.csv").write_text("file,date,caption\nmill.jpg,1905,A mill\n")
    collection.index(original.parent, tmp_path / "t.csv", QUICK)
    return serve(collection).api


def trip(api):
    return next(each["id"] for each in api.get("folders").json() if each["name"].endswith("trip"))


@pytest.mark.parametrize("query", ["", "mill"])
def test_an_export_within_a_folder_is_the_list_on_screen(api, query):
    params = {"q": query, "folder": trip(api)}
    shown = [hit["photo"]["name"] for hit in api.get("search", params=params).json()["hits"]]
    table = api.get("search/export", params=params).content.decode("utf-8-sig")
    files = [row["file"].replace("\\", "/") for row in csv.DictReader(io.StringIO(table))]
    assert [file.rpartition("/")[2] for file in files] == [n.rpartition("/")[2] for n in shown]
    assert len(files) == 2 and all("/trip/" in file for file in files)


def test_parts_and_less_sure_photos(api):
    found = api.get("search", params={"q": "mill before 1910"}).json()
    assert (found["total"], found["sure"], found["less_sure"]) == (1, 1, 1)
    assert [part["label"] for part in found["parts"]] == ["mill", "before 1910"]
    found = api.get("search", params={"q": "mill before 1910", "less_sure": True}).json()
    assert [hit["sure"] for hit in found["hits"]] == [True, False]
    assert api.get("search", params={"q": "1905"}).json()["sort"] == "newest"


def test_a_filter_that_hides_matches_is_named(api):
    found = api.get("search", params={"q": "race", "until": "1910", "folder": trip(api)}).json()
    assert found["hidden"] == [{"name": "until", "value": "1910", "photos": 1}]
