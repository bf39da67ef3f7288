"""The routes behind a selection and the named sets."""

import pytest

from tagkin import Collection


def test_a_selection_is_edited_as_one(small, collection):
    collection.decide(accept={1: ["sea", "boat"], 2: ["boat"], 4: ["sea"]})
    collection.edit(1, title="One")
    chosen = {"photos": [1, 2, 3]}
    assert small.api.post("selection", json=chosen).json() == {
        "keywords": [["boat", 2], ["sea", 1]],
        "sizes": [0, 2],
        "title": None,
        "caption": "",
        "copies": 0,
    }

    small.api.post("selection/take-off", json=chosen | {"keyword": "SEA"})
    assert [each.rejected for each in collection.photos([1, 2, 3, 4])] == [("sea",), (), (), ()]
    assert small.api.post("selection/take-off", json=chosen | {"keyword": "sea"}).status_code == 409

    stale = small.api.patch("selection", json=chosen | {"title": "All", "expected": {"title": ""}})
    assert stale.status_code == 409
    assert collection.photo(2).title == ""
    action = small.api.patch("selection", json=chosen | {"title": " All "}).json()["action"]
    assert action["summary"] == "edit the title of 3 photos"
    assert collection.shared([1, 2, 3]).title == "All"
    collection.undo(action["id"])
    assert [each.title for each in collection.photos([1, 2, 3])] == ["One", "", ""]


def test_sets_are_kept_in_the_catalog(small, collection):
    collection.accept(1, "Animals|tiger")
    small.api.put("sets", json={"name": "zoo", "keywords": ["cage"]})
    small.api.put("sets", json={"name": " Zoo ", "keywords": ["TIGER", "keeper", "Keeper"]})
    assert small.api.get("sets").json() == [
        {"name": "Zoo", "keywords": ["Animals|tiger", "keeper"]}
    ]
    collection.rename_keyword("Animals", "Fauna")
    assert small.api.delete("sets", params={"name": "zoo"}).status_code == 200
    assert small.api.delete("sets", params={"name": "zoo"}).status_code == 400
    collection.undo()
    with Collection(collection.catalog.folder) as again:
        assert again.keyword_sets() == {"Zoo": ["Fauna|tiger", "keeper"]}


@pytest.mark.parametrize(
    ("name", "keywords"),
    [(" ", ["a"]), ("n" * 101, ["a"]), ("n", []), ("n", ["\0"]), ("n", [*map(str, range(1001))])],
)
def test_a_bad_set_is_refused(small, collection, name, keywords):
    assert small.api.put("sets", json={"name": name, "keywords": keywords}).status_code == 400
    assert collection.keyword_sets() == {}
