import shutil
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest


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
