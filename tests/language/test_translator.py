import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagkin.catalog.lexicons import Lexicons
from tagkin.errors import TagkinError

ENGLISH = "a dog on the beach|the cat with bread|boats and a horse|a polar bear in snow|the bridge"
GERMAN = "Hund|Katzen im Garten|Boot|Eisbär|Rock|Hafen"


def options(translation):
    return [dict(term.options) for term in translation.terms]


@pytest.mark.parametrize(
    ("query", "language", "english"),
    [
        ("chat", "fr", "cat"),
        ("des ours polaires", "fr", "of polar bear"),
        ("un chien noir sur l'herbe", "fr", "a black dog on grass"),
        ("Brücken", "de", "bridge"),
        ("Bruecken", "de", "bridge"),
        ("Pferdekopf", "de", "horse head"),
        ("paardenhoofd", "nl", "horse head"),
        ("hästarna på stranden", "sv", "horse on beach"),
        ("hastarna", "sv", "horse"),
        ("hår", "sv", "hair"),
        ("kissoja sillalla", "fi", "cat bridge"),
        ("hevossilta", "fi", "horse bridge"),
        ("kočkami", "cs", "cat"),
        ("perros en la nieve", "es", "dog in the snow"),
        ("cani", "it", "dog"),
    ],
)
def test_the_glossary_translates_without_being_told_the_language(
    translate, query, language, english
):
    translation = translate(query, ENGLISH)
    assert (translation.language, translation.english) == (language, english)
    assert translation.foreign > 0.5 and translation.coverage == 1 and not translation.unlisted


@pytest.mark.parametrize("word", ["pain", "chat", "boot", "hat", "rock", "mare"])
def test_an_english_word_that_the_collection_has_is_left_alone(translate, word):
    translation = translate(word, f"{ENGLISH}|a skirt by the sea|the {word}")
    assert options(translation) == [{word: 1.0}]
    assert translation.english == word


@pytest.mark.parametrize("query", ["pain", "boot", "red hat", "football", "Zebulon Q. 1911"])
def test_english_that_the_collection_lacks_stays_english(translate, query):
    translation = translate(query, ENGLISH)
    assert (translation.language, translation.english, translation.unlisted) == ("en", query, {})


def test_a_stated_language_outranks_a_false_friend(translate):
    assert options(translate("pain", f"{ENGLISH}|in pain", "fr"))[0]["bread"] > 0.9


def test_english_is_not_widened_to_false_friends(translate):
    assert options(translate("boat", f"{ENGLISH}|a boot")) == [{"boat": 1.0}]


def test_the_collection_settles_ambiguity(collection, write, translate):
    collection.add_lexicon(write("law.tsv", "juriste\tlawyer;pear\n"), "fr")
    assert translate("juriste", "a lawyer").english == "lawyer"
    assert translate("juriste", "a pear").english == "pear"


def test_the_rest_of_the_query_settles_ambiguity(collection, write, translate):
    collection.add_lexicon(write("t.tsv", "zorg\tcrane;heron\n"), "fr")
    captions = "a crane in the harbor|a heron in a nest"
    assert translate("zorg nid", captions, "fr").english == "heron nest"
    assert translate("zorg port", captions, "fr").english == "crane harbor"


def test_names_and_numbers_pass_through(translate):
    translation = translate("chien de Kowalczyk 1987", f"{ENGLISH}|Kowalczyk")
    assert translation.english == "dog of Kowalczyk 1987"
    assert options(translation)[1:] == [{"kowalczyk": 1.0}, {"1987": 1.0}]


def test_an_inflected_name_finds_the_name(translate):
    assert options(translate("koira Tampereella", f"{ENGLISH}|Tampere"))[1] == {"tampere": 1.0}


@pytest.mark.parametrize(
    ("query", "own"),
    [("dogs", "hund"), ("cat", "katzen"), ("chien", "hund"), ("polar bear", "eisbär"),
     ("Hunde", "hund"), ("Boot", "boot"), ("skirt", "rock"), ("harbour", "hafen")],
)  # fmt: skip
def test_any_language_reaches_a_collection_in_german(translate, query, own):
    (found,) = options(translate(query, GERMAN))
    assert found[own] == max(found.values())


def test_advice_names_the_words_and_the_lexicon(translate):
    translation = translate("koira ja xyzzyq", ENGLISH)
    assert (list(translation.unlisted), translation.lexicon) == (["xyzzyq"], "fi")
    assert translation.coverage == 0.5
    assert translate("koira ja Xyzzyq", ENGLISH).unlisted == {}


def test_another_script_is_kept_and_not_taken_for_english(translate):
    translation = translate("синхрофазотрон", ENGLISH)
    assert (translation.language, options(translation)) == ("ru", [{"синхрофазотрон": 1.0}])
    assert translation.lexicon == "ru"


def test_a_language_outside_the_glossary_works_both_ways(collection, write, translate):
    collection.add_lexicon(write("ru-en.csv", "шавка,dog\nмурка,cat\n"))
    assert translate("шавками", ENGLISH).english == "dog"
    assert "мурка" in options(translate("cat", f"{ENGLISH}|мурка"))[0]


def test_an_unknown_language_is_refused(translate):
    with pytest.raises(TagkinError, match="'xx'"):
        translate("chien", language="xx")


WORDS = st.sampled_from(["chat", "de", "la", "Hunde", "is", "ours", "polaire", "hår", "3", "l'"])


@given(
    st.lists(WORDS | st.text(max_size=12), max_size=6).map(" ".join),
    st.sampled_from([None, "en", "fi", "de", "ja"]),
)
def test_any_text_gives_weights_that_add_up(tmp_path_factory, text, language):
    translator = Lexicons(tmp_path_factory.getbasetemp()).translator()
    translation = translator.translate(text, language, lambda stem: len(stem) % 3, lambda *_: 1)
    assert 0 <= translation.coverage <= 1 and 0 <= translation.foreign <= 1
    for term in translation.terms:
        weights = [weight for _, weight in term.options]
        assert sum(weights) == pytest.approx(1) and weights == sorted(weights, reverse=True)
