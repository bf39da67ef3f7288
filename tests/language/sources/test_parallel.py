import pytest

from tagkin.language.sources import parallel

POLISH = "czarny pies\nczarny kot\nbiały pies\nbiały kot\n" * 10
ENGLISH = "the black dog\nthe black cat\nthe white dog\nthe white cat\n" * 10


def test_a_trained_model_translates(tagkin, write, translate):
    files = write("pl.txt", POLISH + "\n"), write("en.txt", ENGLISH)
    assert tagkin("lexicon", "train", "--lang", "pl", *files).code == 0
    translation = translate("bialy pies", "the white dog")
    assert (translation.language, translation.english) == ("pl", "white dog")


@pytest.mark.parametrize(
    ("language", "foreign", "english", "cause"),
    [
        ("pl", POLISH + "kot\n", ENGLISH, "41 lines"),
        ("xx", POLISH, ENGLISH, "Unknown language code"),
        ("en", POLISH, ENGLISH, "not en"),
        ("pl", "", "", "no pair of lines"),
        ("pl", ENGLISH, POLISH, "looks like the English file"),
        ("pl", POLISH, POLISH, "same text"),
        ("pl", POLISH * 30, ENGLISH * 30, "first 1,000 lines"),
    ],
    ids=["unequal", "unknown", "english", "empty", "swapped", "same", "too long"],
)
def test_bad_parallel_text_is_refused(
    tagkin, write, tmp_path, monkeypatch, language, foreign, english, cause
):
    monkeypatch.setattr(parallel, "MOST_WORD_PAIRS", 6000)
    files = write("a.txt", foreign), write("b.txt", english)
    run = tagkin("lexicon", "train", "--lang", language, *files)
    assert run.code == 1 and cause in run.err
    assert not (tmp_path / "catalog" / "lexicons").exists()
