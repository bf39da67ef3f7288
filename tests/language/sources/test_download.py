import io
import shutil
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from tagkin import TagkinError, downloads
from tests.file_server import serving


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A folder served on the loopback interface, and the paths asked of it."""
    folder, asked = tmp_path / "mirror", []
    folder.mkdir()

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("TAGKIN_LEXICON_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder, asked
        server.shutdown()


def test_a_language_is_fetched_with_a_notice(tagkin, collection, translate, mirror, small_wordnet):
    folder, asked = mirror
    shutil.make_archive(folder / "wordnet", "zip", small_wordnet)
    with zipfile.ZipFile(folder / "omw-1.4.zip", "w") as archive:
        archive.writestr("omw-1.4/fin/wn-data-fin.tab", "# A\tfin\n00005000-n\tlemma\toselotti\n")
        archive.writestr("omw-1.4/fra/wn-data-fra.tab", "# B\tfra\n00004000-n\tlemma\ttigre\n")
    with zipfile.ZipFile(folder / "extended_omw.zip", "w") as archive:
        archive.writestr("extended_omw/wikt/wn-wikt-deu.tab", "00005000-n\tdeu:lemma\tOzelot\n")

    run = tagkin("lexicon", "add", "fi")
    assert run.code == 0 and run.err.count("Downloading ") >= 3 and "licence" in run.err
    assert [lexicon.name for lexicon in collection.lexicons()] == ["wordnet", "wn-data-fin"]
    assert translate("oselotti", "an ocelot").english == "ocelot"

    asked.clear()
    assert tagkin("lexicon", "add", "de").code == 0
    assert asked == ["/extended_omw.zip"]
    assert "no Czech wordnet" in tagkin("lexicon", "add", "cs").err


def test_a_failed_download_changes_nothing(tagkin, collection, mirror):
    assert "Could not download" in tagkin("lexicon", "add", "wordnet").err
    (mirror[0] / "wordnet.zip").write_text("<html>Sign in to this network</html>")
    assert "Cannot unpack" in tagkin("lexicon", "add", "wordnet").err
    assert collection.lexicons() == []


@pytest.mark.parametrize("source", ["fi-en.csv", "./fi", "xx"])
def test_a_missing_file_starts_no_download(tagkin, mirror, source):
    run = tagkin("lexicon", "add", source)
    assert run.code == 1 and "neither a file" in run.err and mirror[1] == []


def test_a_download_that_fails_or_hangs_resumes_and_leaves_nothing(
    collection, small_wordnet, tmp_path, monkeypatch
):
    wordnet = Path(shutil.make_archive(tmp_path / "wordnet", "zip", small_wordnet)).read_bytes()
    with zipfile.ZipFile(german := io.BytesIO(), "w") as archive:
        archive.writestr("wikt/wn-wikt-deu.tab", "00005000-n\tdeu:lemma\tOzelot\n")
    files = {"extended_omw.zip": german.getvalue(), "wordnet.zip": wordnet}
    stop_at = len(wordnet) // 2
    with serving(files) as server, monkeypatch.context() as hasty:
        monkeypatch.setenv("TAGKIN_LEXICON_MIRROR", server.address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        server.status = 503
        with pytest.raises(TagkinError, match="answered 503"):
            collection.add_lexicon("de")
        assert not any(collection.catalog.folder.rglob("downloads"))

        hasty.setattr(downloads, "TIMEOUT_SECONDS", 0.3)
        server.status, server.stop_at, server.hangs = None, stop_at, True
        with pytest.raises(TagkinError, match="zip: the server stopped answering"):
            collection.add_lexicon("de")
        assert collection.lexicons() == []

        hasty.undo()
        server.stop_at, server.hangs, server.requests = None, False, []
        assert {each.language for each in collection.add_lexicon("de")} == {"de", "en"}
        assert server.requests == [("/wordnet.zip", stop_at - 1)]
    assert not any(collection.catalog.folder.rglob("downloads"))
