"""The queries here are model-written."""

from importlib.resources import files

import pytest

from tagkin.language import word_lists
from tagkin.language.own_words import SUBJECTS
from tagkin.language.tokens import stems
from tagkin.language.word_lists import has_written_list, list_languages, list_words

ENGLISH = "a dog in the snow|goats on a mountain|a fox|a bridge over the river|a boat on the water"


@pytest.mark.parametrize(
    ("query", "language", "english"),
    [
        ("две козы в горах", "ru", "two goat in mountain"),
        ("гуси", "ru", "goose"),
        ("táxis amarelos", "pt", "yellow taxi"),
        ("balões de ar quente", "pt", "hot air balloon"),
        ("psy na śniegu", "pl", "dog on snow"),
        ("lisy", "pl", "fox"),
        ("koyunlar", "tr", "sheep"),
        ("su aygırları", "tr", "hippopotamus"),
        ("花园里的蝴蝶", "zh", "garden butterfly"),
        ("長頸鹿", "zh", "giraffe"),
        ("走っているきつね", "ja", "running fox"),
        ("雪の中のキツネ", "ja", "in snow fox"),
        ("눈 속의 여우들", "ko", "in snow fox"),
        ("ثعلب في الثلج", "ar", "fox in snow"),
        ("وكلاب", "ar", "dog"),
        ("पहाड़ों में बकरियाँ", "hi", "in mountain goat"),
        # These have only CLDR's words.
        ("кінь", "uk", "horse"),
        ("kucing", "id", "cat"),
        ("ม้า", "th", "horse"),
        ("🦒", "en", "giraffe"),
    ],
)
def test_a_list_translates_without_being_told_the_language(translate, query, language, english):
    translation = translate(query, ENGLISH)
    assert (translation.language, translation.english) == (language, english)
    assert all(term.kind == "translated" and term.is_word for term in translation.terms)


def test_a_word_that_only_starts_like_a_listed_one_is_a_guess(translate):
    translation = translate("paisagens", ENGLISH)
    (term,) = translation.terms
    assert (translation.english, term.kind) == ("landscape", "guessed")


@pytest.mark.parametrize("query", ["frangipani", "tempeh", "rambutan"])
def test_a_rare_word_is_not_guessed_from_a_short_start(translate, query):
    assert translate(query, f"{ENGLISH}|chicken|spice|hair").english == query


@pytest.mark.parametrize(
    "query", ["Anna", "Paul", "Brandt", "Светлана", "Иван", "asdfgh", "Tobren"]
)
def test_names_and_nonsense_are_left_as_typed(translate, query):
    translation = translate(query, f"{ENGLISH}|a year|a stick|light")
    (term,) = translation.terms
    assert (translation.english, term.kind, term.is_word) == (query, "as typed", False)


@pytest.mark.parametrize(
    ("query", "language", "english"),
    [("boot", "de", "boat"), ("pies", "pl", "dog"), ("prom", "pl", "ferry")],
)
def test_an_english_word_stays_and_its_other_reading_is_offered(
    translate, query, language, english
):
    translation = translate(query, f"{ENGLISH}|a boot")
    assert translation.english == query
    assert (language, english) in [(each.language, each.english) for each in translation.readings]
    chosen = translate(query, f"{ENGLISH}|a boot", language)
    assert (chosen.english, chosen.readings[0].name) == (english, "English")


def test_a_word_as_it_is_spelled_wins_over_one_without_its_accents(translate):
    assert translate("Angeln", "an angel|angels").terms[0].options == [("fishing", 1.0)]
    assert translate("ängeln", "an angel|angels").english == "angel"


@pytest.mark.parametrize("keyword", ["бобры", "北极熊", "ビーバー", "비버", "القندس"])
def test_english_reaches_keywords_in_another_script(collection, make_photo, tmp_path, keyword):
    make_photo("a.jpg")
    make_photo("b.jpg")
    (tmp_path / "t.csv").write_text(f"file,keywords\na.jpg,{keyword}\nb.jpg,tree\n", "utf-8")
    collection.index(tmp_path / "photos", tmp_path / "t.csv", descriptors=["wavelet"])
    hits = collection.search("polar bear" if keyword == "北极熊" else "beaver").hits
    assert [hit.file.name for hit in hits] == ["a.jpg"]


def test_only_the_lists_of_a_querys_script_are_opened(translate, monkeypatch):
    opened, starting = set(), word_lists._starting
    monkeypatch.setattr(word_lists, "_starting", lambda *key: opened.add(key[1]) or starting(*key))
    translate("낙타와 사막", ENGLISH)
    assert opened == {"ko"}


def test_every_row_is_whole_and_the_table_of_languages_is_current():
    for folder in ("lists", "cldr"):
        for file in (files("tagkin.language") / "data" / folder).iterdir():
            if file.name.endswith(".tsv"):
                rows = [line.split("\t") for line in file.read_text("utf-8").splitlines()]
                assert all(len(row) == 2 and all(row[1].split(";")) for row in rows), file.name
    for code in filter(has_written_list, list_languages()):
        firsts = [stems(list_words(subject, code)[0]) for subject in SUBJECTS]
        assert list_languages()[code].probes == [each[0] for each in firsts if len(each) == 1]
