import shutil

import pytest

from tagkin.errors import TagkinError

FINNISH = "# Test\tfin\thttp://example.org\tCC0\n00005000-n\tlemma\toselotti\n"


def test_widening_weighs_terms_by_their_distance(collection, lexicons, small_wordnet):
    assert lexicons.wordnet() is None
    collection.add_lexicon(small_wordnet)
    widen = lexicons.wordnet().widen
    terms = widen("Felines")
    assert 1 == terms["feline"] > terms["felid"] > terms["big cat"] > terms["tiger"]
    assert terms["tiger"] > terms["animal"] and "louse" not in terms
    assert "car" in widen("automobiles") and "louse" in widen("lice")
    assert "tiger" in widen("big cats") and {"tiger", "car"} <= set(widen("a feline in the car"))
    assert widen("") == widen("xyzzy") == {}


@pytest.mark.parametrize("wordnet_first", [True, False])
def test_wordnets_can_be_added_in_either_order(
    tagkin, write, translate, small_wordnet, wordnet_first
):
    paths = [write("wn-data-fin.tab", FINNISH), small_wordnet]
    first, second = reversed(paths) if wordnet_first else paths
    assert ("lexicon add wordnet" in tagkin("lexicon", "add", first).err) != wordnet_first
    if not wordnet_first:
        assert translate("oselotit", language="fi").lexicon == "fi"
    assert "lexicon add wordnet" not in tagkin("lexicon", "add", second).err
    assert translate("oselotit", "an ocelot").english == "ocelot"


def test_a_renumbered_wordnet_is_not_translated_through(
    tagkin, write, lexicons, small_wordnet, tmp_path
):
    folder = shutil.copytree(small_wordnet, tmp_path / "other")
    for name in ("data.verb", "index.verb"):
        (folder / name).write_bytes((folder / name).read_bytes().replace(b"run", b"eat"))
    assert "data.verb" in tagkin("lexicon", "add", folder).err
    tagkin("lexicon", "add", write("fin.tab", FINNISH + "01926311-v\tlemma\tjuosta\n"))
    assert [entry.english for entry in lexicons.entries(["juosta", "oselotti"], "fi")] == ["ocelot"]


def test_a_damaged_or_partial_wordnet_is_refused(collection, small_wordnet, tmp_path):
    folder = shutil.copytree(small_wordnet, tmp_path / "other")
    (folder / "data.noun").write_text("not a synset\n")
    with pytest.raises(TagkinError, match="not a readable WordNet"):
        collection.add_lexicon(folder)
    (folder / "index.adv").unlink()
    with pytest.raises(TagkinError, match=r"no index\.adv"):
        collection.add_lexicon(folder)
    assert collection.lexicons() == []


def test_the_published_wordnets(collection, lexicons, translate, data, caplog):
    collection.add_lexicon(data / "lexicons" / "wordnet.zip")
    collection.add_lexicon(data / "lexicons" / "omw-wikt.zip", "fi")
    assert not caplog.records
    assert lexicons.wordnet().widen("felines")["tiger"] > 0.5
    assert lexicons.wordnet().widen("automobile")["car"] > 0.5
    assert translate("alasimella", "an anvil").english == "anvil"


def test_a_search_reaches_narrower_keywords_also_of_several_words(
    collection, make_photo, small_wordnet
):
    keywords = {"a.jpg": "ocelot", "b.jpg": "big cat", "c.jpg": "big car", "d.jpg": "cat flap"}
    photos = [make_photo(name) for name in keywords]
    collection.index(photos[0].parent, descriptors=[])
    for name, keyword in keywords.items():
        collection.accept(name, keyword)
    assert not collection.search("felines").total
    collection.add_lexicon(small_wordnet)
    assert {hit.file.name for hit in collection.search("felines").hits} == {"a.jpg", "b.jpg"}
