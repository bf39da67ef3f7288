import csv
import io
import os
import re
import time
from pathlib import Path

from PIL import Image

from tagkin.web.uploads import LARGEST_VOCABULARY
from tests.helpers import QUICK
from tests.web.clients import run_clients
from tests.web.records import add_stack, edit_elsewhere


def decide(api, photos, keep_earlier=False, **verdicts):
    body = {"decisions": [{"photos": photos, **verdicts}], "keep_earlier": keep_earlier}
    return api.post("decisions", json=body).raise_for_status().json()


def wait_for_jobs(api):
    while any(job["running"] for job in api.get("status").json()["jobs"]):
        time.sleep(0.02)
    return api.get("status").json()


def test_every_route_is_documented(small):
    manual = (Path(__file__).parents[2] / "docs/reference/http-api.md").read_text()
    paths = small.api.get("openapi.json").json()["paths"]
    routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    assert set(re.findall(r"^\| `([A-Z]+ /api/[^`]+)`", manual, re.MULTILINE)) == routes


def test_two_tabs_neither_overwrite_nor_undo_each_other(small, collection):
    api = small.api
    first = decide(api, [1], accept=["cat"])["action"]
    decide(api, [1], accept=["sofa"], reject=["dog"])
    stale = decide(api, [1], keep_earlier=True, accept=["Dog"], reject=["sofa"])
    assert stale == {"action": None, "kept": ["Dog", "sofa"]}
    api.post(f"actions/{first['id']}/undo").raise_for_status()
    assert collection.photo(1).keywords == ("sofa",)

    edit = {"title": "Mine", "expected": {"title": ""}}
    assert api.patch("photos/1", json=edit).json()["photo"]["title"] == "Mine"
    assert api.patch("photos/1", json=edit | {"title": "Theirs"}).status_code == 409
    assert collection.photo(1).title == "Mine"


def test_refusals_have_codes(small):
    assert small.api.post("actions/7/undo").json()["code"] == "nothing_to_undo"
    stale = {"title": "Mine", "expected": {"title": "Another"}}
    assert small.api.patch("photos/1", json=stale).json()["code"] == "conflict"


def test_bad_input_gets_a_message(small):
    api = small.api
    lone_surrogate = b'{"decisions": [{"photos": [1], "accept": ["\\ud800"]}]}'
    json = {"content-type": "application/json"}
    for response in (
        api.get(f"photos/{10**30}"),
        api.get("search", params={"since": "yesterday"}),
        api.get("search", params={"limit": 10**6}),
        api.get("search", params={"lang": "klingon"}),
        api.post("decisions", json={"decisions": []}),
        api.post("decisions", json={"decisions": [{"photos": [1], "accept": [" | "]}]}),
        api.post("decisions", content=lone_surrogate, headers=json),
        api.post("decisions", content=b"{", headers=json),
        api.post("actions/7/undo"),
        api.post("examples", params={"name": "../x.jpg"}, content=b"not a photo"),
        api.post("lexicons", params={"name": ".."}, content=b"\xff\xfe"),
        api.put("vocabulary", content=b""),
    ):
        assert 400 <= response.status_code < 500, response.request
        assert isinstance(response.json()["detail"], str)
        assert "tagkin-" not in response.text, "names a temporary folder"


def test_uploads_have_a_limit_with_or_without_a_length(small, collection):
    line = b"keyword\n" * (1 << 17)
    chunks = [line] * (LARGEST_VOCABULARY // len(line) + 1)
    assert small.api.put("vocabulary", content=b"".join(chunks)).status_code == 413
    assert small.api.put("vocabulary", content=iter(chunks)).status_code == 413
    assert collection.vocabulary() == []
    assert small.api.put("vocabulary", content=b"cat\ndog\n").json()["keywords"] == 2


def test_search_by_folder_and_upload_and_export(small, collection):
    api = small.api
    folders = {folder["name"]: folder["id"] for folder in api.get("folders").json()}
    assert list(folders) == ["photos", "photos/trip"]
    assert api.get("search/ids", params={"folder": folders["photos/trip"]}).json()["photos"] == [4]

    example = api.post("examples", content=collection.photo(3).file.read_bytes()).json()["id"]
    found = api.get("search", params={"example": example, "top": 2}).json()
    assert (found["total"], found["hits"][0]["photo"]["name"]) == (2, "c.jpg")

    decide(api, [2], accept=["=été()"])
    table = api.get("search/export", params={"tagged": True}).content.decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(table))
    assert row["file"].endswith("b.jpg")
    assert row["keywords"].endswith("=été()") and not row["keywords"].startswith("=")


def test_a_name_that_is_not_utf8_works_throughout(collection, make_photo, serve):
    file = make_photo(os.fsdecode(b"\xe9t\xe9/caf\xe9.jpg"))
    collection.index(file.parents[1], descriptors=QUICK)
    api = serve(collection).api
    decide(api, [1], accept=["cat"])
    folder = api.get("photos/1").json()["folder"]
    assert api.get("search", params={"folder": folder}).json()["total"] == 1
    for path in ("folders", "changes", "search/export", "photos/1/image"):
        assert api.get(path).status_code == 200, path
    assert api.post("changes/write", json={}).json()["counts"] == {"written": 1}


def test_an_image_is_revalidated_by_its_etag(small):
    first = small.api.get("photos/1/image")
    assert Image.open(io.BytesIO(first.content)).size == (96, 64)
    again = small.api.get("photos/1/image", headers={"if-none-match": first.headers["etag"]})
    assert again.status_code == 304


def test_indexing_again_finds_new_photos_and_reports_a_lost_folder(small, make_photo, tmp_path):
    make_photo("e.jpg")
    (tmp_path / "photos" / "broken.jpg").write_bytes(b"no picture")
    assert small.api.post("index").status_code == 202
    status = wait_for_jobs(small.api)
    assert (status["encoded"], status["jobs"][0]["error"]) == (5, "")
    assert small.api.get("problems").json()["problems"][0]["file"].endswith("broken.jpg")

    (tmp_path / "photos").rename(tmp_path / "unplugged")
    small.api.post("index")
    assert "no folder" in wait_for_jobs(small.api)["jobs"][0]["error"]


def test_an_empty_catalog_answers_without_failing(collection, serve):
    api = serve(collection).api
    assert api.get("status").json()["photos"] == 0
    for path in ("folders", "problems", "keywords", "lexicons", "changes"):
        assert api.get(path).status_code == 200, path
    for path in ("search", "review", "look-alikes", "keywords/quality"):
        assert api.get(path).status_code in (200, 400), path


def test_a_group_gets_shared_or_its_own_suggestions(drawn, drawn_sample, serve):
    api = serve(drawn).api
    boats = [drawn.photo(name).id for name, truth in drawn_sample.truth.items() if "boat" in truth]

    def shared():
        found = api.post("suggestions/shared", json={"photos": boats}).json()["suggestions"]
        return [each["keyword"] for each in found]

    assert shared()[0] == "boat"
    api.put("keywords/suggested", json={"branch": "boat", "suggested": False})
    assert "boat" not in shared()
    api.put("keywords/suggested", json={"branch": "boat", "suggested": True})

    done = api.post("suggestions/accept", json={"photos": boats, "above": 0.5}).json()
    assert done["photos"] == len(boats)
    assert all("boat" in photo.keywords for photo in drawn.photos(boats))
    api.post(f"actions/{done['action']['id']}/undo")
    assert not any(photo.keywords for photo in drawn.photos(boats))


def test_eight_clients_lose_no_decision(drawn, serve):
    outcome = run_clients(serve(drawn).address, clients=8, rounds=3, among=4)
    assert outcome.errors == []
    assert len(outcome.accepted) == 24
    assert all(keyword in drawn.photo(photo).keywords for photo, keyword in outcome.accepted)


def test_a_stack_is_one_result_and_its_copies_stay_reachable(collection, make_photo, serve):
    stack = add_stack(collection, make_photo)
    api = serve(collection).api
    alone, top = sorted(api.get("search").json()["hits"], key=lambda hit: hit["copies"])
    assert (alone["photo"]["copies"], top["photo"]["copies"]) == (0, 2)
    assert {top["photo"]["id"], *top["copies"]} == set(stack)
    assert [each["copies"] for each in api.get(f"photos/{stack[0]}/copies").json()] == [2, 2]
    assert len(api.get("search/ids").json()["photos"]) == 2
    assert len(api.get("search/export").text.splitlines()) == 3

    (first,) = set(api.get("review").json()["photos"]) & set(stack)
    decide(api, [first], accept=["cat"])
    assert set(api.get("review").json()["photos"]) & set(stack) == set(stack[:2]) - {first}


def test_indexing_reports_outside_edits_and_conflicts_come_first(small, collection):
    api = small.api
    collection.accept(1, "cat")
    edit_elsewhere(collection, [2, 3], conflicting=[3])
    api.post("index")
    status = wait_for_jobs(api)
    job = status["jobs"][0]
    assert (job["changed_elsewhere"], status["conflicts"]) == (2, 1)
    assert job["actions"] == [collection.history(1)[0].id]

    pending = api.get("changes", params={"limit": 1}).json()
    assert (pending["total"], pending["conflicts"]) == (2, 1)
    both = {"field": "caption", "mine": "Mine 3", "theirs": "<b>Theirs</b> 3"}
    assert pending["changes"][0]["conflicts"] == [both]
    assert api.post("conflicts/settle", json={"prefer": "theirs"}).json()["action"]
    assert api.post("conflicts/settle", json={"prefer": "mine"}).json()["action"] is None

    api.post("index")
    again = wait_for_jobs(api)["jobs"][0]
    assert (again["changed_elsewhere"], again["actions"]) == (0, [])
    assert again["id"] != job["id"]


def test_bars_and_vocabularies_give_their_action_to_those_who_ask(small, collection):
    api, asking = small.api, {"prefer": "return=representation"}
    bar = {"branch": "cat", "suggested": False}
    assert api.put("keywords/suggested", json=bar).status_code == 204
    assert api.delete("vocabulary").status_code == 204
    assert api.delete("vocabulary", headers=asking).json() == {"action": None}
    replies = [
        api.put("keywords/suggested", json=bar | {"suggested": True}, headers=asking),
        api.put("vocabulary", content=b"dog\n"),
        api.delete("vocabulary", headers=asking),
    ]
    for reply in reversed(replies):
        undone = api.post(f"actions/{reply.json()['action']['id']}/undo").json()
        assert (undone["restored"], undone["warnings"]) == (1, [])
    assert (collection.never_suggested(), collection.vocabulary()) == (["cat"], [])
