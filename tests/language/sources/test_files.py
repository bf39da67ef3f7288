import base64
import gzip
import shutil
import tarfile

import pytest

from tagkin.errors import TagkinError
from tagkin.language.sources import files

ARTICLES = [
    "kuusi /kˈuːsɪ/ <n>\n1. spruce, fir\nhavupuu, jolla on neulaset\n2. six\nluku\n",
    "Hund /hˈʊnt/ <masc, n, sg>\n [zool.] dog <n>, (old) hound <n> [Br.]\n   Synonym: {Köter}\n",
    "ruokkia /rˈuokːia/ <v>\nto feed sb./sth.\n",
]


def write_dictd(folder, name, articles):
    def number(value):
        return base64.b64encode(value.to_bytes(3)).decode().lstrip("A") or "A"

    folder.mkdir(exist_ok=True)
    text, index = b"About\nthis dictionary\n", "00databaseinfo\tA\tW\n"
    for article in articles:
        index += f"{article.split()[0]}\t{number(len(text))}\t{number(len(article.encode()))}\n"
        text += article.encode()
    (folder / f"{name}.dict.dz").write_bytes(gzip.compress(text))
    (folder / f"{name}.index").write_text(index)
    return folder / f"{name}.index"


def stored(lexicons, language, *keys):
    return {(entry.key, entry.english) for entry in lexicons.entries(keys, language)}


@pytest.mark.parametrize("form", [".index", ".dict.dz", "folder", "zip", "xztar"])
def test_freedict_in_each_form_gives_only_translations(collection, lexicons, tmp_path, form):
    index = write_dictd(tmp_path / "dictd", "freedict-fin-eng", ARTICLES)
    if form in ("zip", "xztar"):
        path = shutil.make_archive(tmp_path / "packed", form, tmp_path, "dictd")
    else:
        path = index.parent if form == "folder" else index.with_suffix(form)
    assert collection.add_lexicon(path) == [("freedict-fin-eng", "dictionary", "fi", 6)]
    found = {english for _, english in stored(lexicons, "fi", "kuusi", "hund", "ruokkia")}
    assert found == {"spruce", "fir", "six", "dog", "hound", "feed"}


def test_a_dictionary_from_english_is_turned_round(collection, lexicons, tmp_path):
    collection.add_lexicon(write_dictd(tmp_path, "freedict-eng-fra", ["anvil /ænvil/\nenclume\n"]))
    assert stored(lexicons, "fr", "enclume") == {("enclume", "anvil")}


def test_one_bad_dictionary_does_not_stop_a_folder(tagkin, collection, tmp_path):
    write_dictd(tmp_path / "dictd", "freedict-fin-eng", ARTICLES)
    write_dictd(tmp_path / "dictd", "freedict-fin-fra", ARTICLES)
    damaged = write_dictd(tmp_path / "dictd", "freedict-deu-eng", ARTICLES).with_suffix(".dict.dz")
    damaged.write_bytes(damaged.read_bytes()[:40])
    run = tagkin("lexicon", "add", tmp_path / "dictd")
    assert "freedict-deu-eng" in run.err and "freedict-fin-fra" in run.err
    assert [lexicon.name for lexicon in collection.lexicons()] == ["freedict-fin-eng"]


def test_each_row_of_a_tab_file_has_its_own_language(collection, write):
    rows = ["# Wiktionary\tspa", "02084071-n\tspa:lemma\tperro", "02084071-n\tfra:lemma\tchien"]
    rows += ["02121620-n\tlemma\tgato", "02121620-n\tspa:def\t0\tun felino"]
    added = collection.add_lexicon(write("wn-wikt-spa.tab", "\n".join(rows)))
    assert [(lexicon.language, lexicon.entries) for lexicon in added] == [("es", 2), ("fr", 1)]


@pytest.mark.parametrize(
    ("name", "text", "language"),
    [
        ("t.tsv", "enclume\tanvil\nchien\tdog\n", "fr"),
        ("t.csv", "\ufeffMy words\r\n\r\nenclume;anvil\r\nchien;dog\r\n", "French"),
        ("t.csv", "anvil,enclume\ndog,chien\n", "fr"),
        ("t.csv", "English,French,Note\nanvil,enclume,tool\ndog,chien,\nhammer,,\n", None),
        ("words.fr-en.csv", "Enclume,Anvil\nChien,Dog\n", None),
    ],
)
def test_tables_as_people_save_them(collection, lexicons, write, name, text, language):
    assert collection.add_lexicon(write(name, text), language) == [(name, "table", "fr", 2)]
    assert stored(lexicons, "fr", "enclume", "chien") == {("enclume", "anvil"), ("chien", "dog")}


@pytest.mark.parametrize(
    ("name", "text", "language", "cause"),
    [
        ("t.csv", "chien,dog\n", None, "--lang"),
        ("t.csv", "chien,dog\n", "xx", "Unknown language code"),
        ("t.csv", "fr,en\nchien,dog\n", "de", "French column"),
        ("t.csv", "", "fr", "not a lexicon"),
        ("t.csv", "a,b,c\nd,e,f\n", "fr", "3 columns"),
        ("t.csv", "file,caption\na.jpg,dog\nb.jpg,cat\n", "fr", "not a lexicon"),
        ("t.txt", "Some prose.\nMore of it.\n", None, "not a lexicon"),
        ("t.zip", "not an archive", None, "Cannot unpack"),
        ("t.jpg", "\0\0JFIF", None, "holds no lexicon"),
        ("freedict-fra-eng.index", "chien\tA\tB\n", None, "is missing"),
    ],
)
def test_what_is_no_lexicon_is_refused(collection, write, tmp_path, name, text, language, cause):
    with pytest.raises(TagkinError, match=cause):
        collection.add_lexicon(write(name, text), language)
    assert not (tmp_path / "catalog" / "lexicons").exists()


def test_an_archive_is_refused_by_its_unpacked_size(collection, write, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 10_000)
    folder = write("big/wn-data-fin.tab", " " * 20_000).parent
    for form in ("zip", "gztar"):
        with pytest.raises(TagkinError, match="unpacks to more than"):
            collection.add_lexicon(shutil.make_archive(tmp_path / "big", form, folder))


@pytest.mark.parametrize("name", ["../out.tab", "words/../../out.tab", "{tmp_path}/out.tab"])
def test_a_tar_member_outside_the_archive_is_refused(collection, tmp_path, name):
    with tarfile.open(tmp_path / "words.tar.gz", "w:gz") as tar:
        tar.addfile(tarfile.TarInfo(name.format(tmp_path=tmp_path)))
    with pytest.raises(TagkinError, match="outside the archive"):
        collection.add_lexicon(tmp_path / "words.tar.gz")
    assert not (tmp_path / "out.tab").exists()
