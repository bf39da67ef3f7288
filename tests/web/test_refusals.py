from starlette.requests import HTTPConnection

from tagkin.web.guard import is_from_here


def test_a_bad_parameter_is_named_in_plain_words(collection, serve):
    api = serve(collection).api
    too_long = {"decisions": [{"photos": [1], "accept": ["x" * 1001]}]}
    for reply, words in [
        (
            api.post("keywords/rename", json={"old": "a", "new": ""}),
            "The new name cannot be empty.",
        ),
        (api.post("keywords/rename", json={"old": "a"}), "The new name is missing."),
        (
            api.post("decisions", json=too_long),
            "A keyword is too long: it may have 1,000 characters.",
        ),
        (
            api.get("search", params={"top": "many"}),
            "The number of results must be a whole number.",
        ),
        (api.get("search", params={"limit": 9999}), "The limit must be at most 500."),
        (api.get("photos", params={"id": [1] * 501}), "Too many photos at once: the most is 500."),
        (api.post("decisions", content="{"), "The request is not the JSON that this route takes."),
    ]:
        assert (reply.status_code, reply.json()["detail"]) == (422, words)


def test_a_client_elsewhere_cannot_pass_for_this_machine_by_its_host_header():
    def request(client):
        headers = [(b"host", b"localhost:8540")]
        return HTTPConnection({"type": "http", "client": (client, 1), "headers": headers})

    assert is_from_here(request("127.0.0.1")) and not is_from_here(request("192.0.2.1"))
