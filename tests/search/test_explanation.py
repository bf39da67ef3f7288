import pytest

from tagkin import Collection
from tagkin.indexing.recording import Recorder
from tagkin.photos.listing import FoundFile
from tagkin.photos.metadata.record import Metadata
from tagkin.photos.reading import FileReading
from tagkin.search.encoding import embed_queries
from tagkin.search.index.words import word_index
from tagkin.search.wording import WordFinder

PHOTOS = {
    "a.jpg": Metadata(("tiger", "polar bear", "waterfall", "hawk")),
    "DSC04822.jpg": Metadata(("boat", "🎂")),
    "QuillmereRegatta.jpg": Metadata(captions={"": "Hafen mit zwei Raddampfern"}),
    "d.jpg": Metadata(captions={"": "東京都の子猫"}),
    "e.jpg": Metadata(captions={"": "На даче с Иваном"}),
    "f.jpg": Metadata(captions={"": "Konie na łące w Zakopanem"}),
    "g.jpg": Metadata(captions={"": "Sahilde martılar"}),
    "h.jpg": Metadata(captions={"": "Bisikletlerle gezi"}),
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    root = tmp_path_factory.mktemp("photos")
    with Collection(tmp_path_factory.mktemp("catalog")) as collection:
        collection.catalog.folders.add(root)
        Recorder(collection.catalog).record(
            FileReading(FoundFile(root / name, 1), name.encode(), embedded=metadata)
            for name, metadata in PHOTOS.items()
        )
        yield collection


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("4822", "DSC04822.jpg"),
        ("DSC4822", "DSC04822.jpg"),
        ("482", ""),
        ("🎂", "DSC04822.jpg"),
        ("cake", "DSC04822.jpg"),
        ("quillmere regatta", "QuillmereRegatta.jpg"),
        ("Raddampfer", "QuillmereRegatta.jpg"),
        ("猫", "d.jpg"),
        ("京都", ""),
        ("东京", "d.jpg"),
        ("Иван", "e.jpg"),
        ("horses", "f.jpg"),
        ("łąka", "f.jpg"),
        ("meadow", "f.jpg"),
        ("seagull", "g.jpg"),
        ("martı", "g.jpg"),
        ("bicycle", "h.jpg"),
        ("ـ", ""),
    ],
)
def test_words_are_found_inside_others(archive, query, names):
    assert [hit.file.name for hit in archive.search(query).hits] == names.split()


def test_a_translation_names_its_language_and_needs_no_advice(archive):
    result = archive.search("белые медведи")
    (term,) = result.terms
    assert (term.source, term.options[0], term.kind) == (
        "белые медведи",
        ("polar bear", 1.0),
        "translated",
    )
    assert (result.language_name, result.advice, result.lexicon) == ("Russian", "", None)


def test_the_collections_word_is_shown_once_and_as_it_is_spelled(archive):
    for query in ("seagull", "martı"):
        (term,) = archive.search(query).terms
        assert sorted(text for text, _ in term.options) == ["martı", "seagull"]


def test_a_name_that_the_collection_has_needs_no_language_or_lexicon(archive):
    result = archive.search("Иван")
    assert (result.language_name, result.advice, result.lexicon) == (None, "", None)


def test_advice_names_the_lexicon_of_the_words_language(archive):
    result = archive.search("синхрофазотрон")
    assert (
        result.advice == "No translation of “синхрофазотрон”. The Russian wordnet has more words."
    )
    assert result.lexicon == "ru"


def test_no_advice_says_that_a_guessed_word_has_no_translation(archive):
    result = archive.search("pôr do sol com paisagens")
    assert result.terms[-1].kind == "guessed"
    assert result.advice.startswith("The meaning of “paisagens” is a guess. The Portuguese")


def test_the_encoder_guesses_what_no_list_has(archive):
    finder, index = WordFinder(archive.catalog, embed_queries), word_index(archive.catalog)
    _, (found,) = finder.find("καταρράκτης", None, index, widen=True, uses_models=True)
    typed, *guesses = found.concept.options
    assert (typed.kind, guesses[0].text, guesses[0].kind) == ("as typed", "waterfall", "guessed")
    assert "hawk" not in [option.text for option in guesses]
