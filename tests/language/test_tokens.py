import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagkin.errors import TagkinError
from tagkin.language.function_words import function_words
from tagkin.language.languages import language_code
from tagkin.language.tokens import codes, is_stop_word, stems, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("L'été à l’île d'Oléron", "ete a ile oleron"),
        ("dell'acqua, un'isola", "acqua isola"),
        ("the children's O'Brien", "the children o brien"),
        ("Œuvre Straße Ĳsbeer Łódź Tromsø", "oeuvre strasse ijsbeer lodz tromso"),
        ("IMG_0042, 1950s", "img 0042 1950 s"),
        ("Привет ΑΘΉΝΑ", "привет αθηνα"),
        ("हिन्दी भाषा 한국어", "हिन्दी भाषा 한국어"),
        ("東京タワーの猫", "東京タワー の 猫"),
        ('"*(-:', ""),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


@given(st.text(st.characters(max_codepoint=0x52F)))
def test_words_are_the_same_however_accents_are_encoded(text):
    assert words(unicodedata.normalize("NFD", text)) == words(unicodedata.normalize("NFC", text))


@given(st.text())
def test_words_of_words_are_the_same_words(text):
    assert words(" ".join(words(text))) == words(text)


def test_plurals_have_the_stem_of_their_singular():
    assert stems("Tigers, women, wolves, cities, people") == stems("tiger woman wolf city person")


def test_a_number_is_the_same_code_with_any_separators():
    assert codes("no. P1987.12/4, 1950") == codes("p-1987-12-4.jpg") == ["p-1987-12-4"]


def test_a_stop_word_of_one_language_can_be_a_subject_in_another():
    assert {"hat", "und"} <= function_words("de").keys() and is_stop_word("the")
    assert not any(map(is_stop_word, ["hat", "door", "van", "war", "men"]))


def test_language_codes():
    assert {language_code(spelling) for spelling in ["fr", "FRA", "fr_CA", "French"]} == {"fr"}
    with pytest.raises(TagkinError, match="'xx'"):
        language_code("xx")


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("さくら", "さくらちゃんのたんじょうびパーティー"),
        ("草地", "一只黑色的狗在草地上奔跑"),
        ("เชียงใหม่", "งานวันเกิดของคุณยายที่เชียงใหม่"),
        ("น้ำตก", "ไปเที่ยวน้ำตกกับครอบครัว"),
        ("제주도", "할머니와 제주도에서 찍은 사진"),
        ("고양이", "고양이들이 잔다"),
        ("مهرجان", "صورة من المهرجان في القرية"),
        ("أطفال", "صورة للاطفال"),
        ("красный трамвай", "в красном трамвае"),
        ("लड़का", "दो लड़कों की तस्वीर"),
        ("👍", "Well done👍🏽!"),
        ("❤", "I❤️NY"),
    ],
)
def test_a_word_has_its_stem_inside_a_sentence(word, text):
    assert stems(word) and set(stems(word)) <= set(stems(text))


@pytest.mark.parametrize(
    ("word", "other"), [("사과", "사"), ("포도", "포"), ("🇫🇷", "🇷🇫"), ("ألم", "م")]
)
def test_what_only_looks_like_a_particle_stays(word, other):
    assert stems(word) != stems(other)
