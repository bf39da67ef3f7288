import re

import pytest

from tagkin.web.page import STATIC


def without_token(served, method, url, **options):
    request = served.api.build_request(method, url, **options)
    del request.headers["authorization"]
    return served.api.send(request)


def test_nothing_is_served_without_the_token(small):
    root, _, token = small.address.partition("/?token=")
    paths = small.api.get("openapi.json").json()["paths"]
    requests = [(method, re.sub("{id}", "1", path)) for path in paths for method in paths[path]]
    others = ["/", "/api/openapi.json", "/nothing", "/page/main.js", f"/page/{token}x/main.js"]
    assert len(requests) > 25
    for method, path in requests + [("get", path) for path in others]:
        for query in ("", "?token=", f"?token={token[:-1]}", "?token=é"):
            assert without_token(small, method, root + path + query).status_code == 401, path


def test_the_printed_address_leads_to_every_file_and_sets_no_cookie(small):
    root = small.address.partition("/?")[0]
    page = without_token(small, "get", small.address)
    links = set(re.findall(r'(?:href|src)="([^"]+)"', page.text))
    assets = "/page/" + small.address.partition("token=")[2]
    assert links == {f"{assets}/{name}" for name in ("styles.css", "main.js", "icon.svg")}
    assert {without_token(small, "get", root + link).status_code for link in links} == {200}
    assert not small.api.cookies
    assert page.headers["referrer-policy"] == "no-referrer"
    assert page.headers["cache-control"] == "no-store"
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("listening", "allowed", "refused"),
    [
        (
            "127.0.0.1",
            ["localhost:9", "127.0.0.1", "[::1]:8540"],
            ["photos.example", "localhost.example", "192.0.2.1"],
        ),
        ("nas.example", ["nas.example:8540", "192.0.2.1:8540"], ["photos.example"]),
    ],
)
def test_a_foreign_host_name_is_refused(collection, serve, listening, allowed, refused):
    api = serve(collection, listening).api
    codes = [api.get("status", headers={"host": host}).status_code for host in allowed + refused]
    assert codes == [200] * len(allowed) + [403] * len(refused)


def test_another_origin_changes_nothing_even_with_the_token(small, collection):
    body = {"decisions": [{"photos": [1], "accept": ["cat"]}]}
    for origin in ("http://photos.example", "http://127.0.0.1:1", "null"):
        assert small.api.post("decisions", json=body, headers={"origin": origin}).status_code == 403
    assert collection.photo(1).keywords == ()
    own = small.address.partition("/?")[0]
    assert small.api.post("decisions", json=body, headers={"origin": own}).status_code == 200


def test_no_route_takes_a_path(small, tmp_path, make_photo):
    outside = make_photo("../outside.jpg")
    root, _, token = small.address.partition("/?token=")
    assert small.api.get(f"{root}/page/{token}/%2e%2e/app.py").status_code == 404
    assert small.api.get("search", params={"like": str(outside)}).status_code == 422
    assert small.api.get("search", params={"folder": str(tmp_path / "photos")}).status_code == 400
    assert small.api.get("search", params={"example": str(outside)}).status_code == 400
    assert small.api.post("lexicons/download", json={"language": str(tmp_path)}).status_code == 400
    assert small.api.get("photos/99/image").status_code == 404


def test_the_page_has_no_way_to_treat_text_as_markup_or_to_reach_another_host():
    for file in (file for file in STATIC.rglob("*") if file.is_file()):
        text = file.read_text().replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|https?://", text), file
