import pytest

from tagkin.language.variants import language_of_text, variant_terms, wanted_variants


def finds(word, text):
    terms, languages = set(variant_terms(text)), list(filter(None, [language_of_text(text)]))
    return any(terms.issuperset(wanted) for wanted, _ in wanted_variants(word, languages))


def test_camel_case_is_indexed_by_its_parts():
    assert variant_terms("QuillmereRegatta at NYCMarathon") == [
        "quillmer",
        "regatta",
        "nyc",
        "marathon",
    ]
    assert variant_terms("An English caption, with DSC, CDs, McDonald's and an iPhone") == []


@pytest.mark.parametrize(
    ("word", "text", "expected"),
    [
        ("猫", "子猫が寝ている", True),
        ("馬", "草原上的斑马", True),
        ("כלב", "הכלב בירושלים", True),
        ("سيارة", "رجل بسيارة", True),
        ("京都", "東京都の寺院", False),
        ("Raddampfer", "Hafen mit zwei Raddampfern", True),
        ("parowóz", "Dworzec z parowozem", True),
        ("pescadores", "Um pescador na praia", True),
        ("Raddampfer", "A harbour with two Raddampfern", False),
    ],
)
def test_other_forms_of_a_word(word, text, expected):
    assert finds(word, text) == expected
