import pytest

from tagkin.catalog.lexicons import Lexicons
from tagkin.language.tokens import stems

# Offset, lexicographer file, lemmas and broader synset. The first of each part of speech but the
# nouns, and `tree`, are where WordNet 3.0 has them.
SYNSETS = {
    "noun": [
        (1000, 5, "animal", None),
        (2000, 5, "feline felid", 1000),
        (3000, 5, "big_cat", 2000),
        (4000, 5, "tiger", 3000),
        (5000, 5, "ocelot", 2000),
        (6000, 6, "car automobile", None),
        (7000, 5, "louse", 1000),
        (13104059, 20, "tree", None),
    ],
    "verb": [(1926311, 38, "run", None)],
    "adj": [(3155306, 44, "unsaponified", None)],
    "adv": [(85811, 2, "quickly", None)],
}


@pytest.fixture(scope="session")
def small_wordnet(tmp_path_factory):
    """A folder in WordNet's format, where a synset's number is its place in the file."""
    folder = tmp_path_factory.mktemp("wordnet")
    for (part, synsets), letter in zip(SYNSETS.items(), "nvar", strict=True):
        data, index = "", ""
        for offset, kind, names, broader in synsets:
            links = [f"~ {other[0]:08} n 0000" for other in synsets if other[3] == offset]
            links += [f"@ {broader:08} n 0000"] if broader else []
            lemmas = [f"{name} 0" for name in names.split()]
            lines, rest = divmod(offset - len(data) - 1, 4000)
            data += (" " * 3999 + "\n") * lines + " " * rest + "\n"
            fields = [f"{offset:08} {kind:02} {letter} {len(lemmas):02x}", *lemmas]
            data += " ".join([*fields, f"{len(links):03}", *links, "| a gloss\n"])
            index += "".join(f"{name} {letter} 1 0 1 0 {offset:08}\n" for name in names.split())
        (folder / f"data.{part}").write_bytes(data.encode())
        (folder / f"index.{part}").write_text(index)
        (folder / f"{part}.exc").write_text("lice louse\n" if part == "noun" else "")
    return folder


@pytest.fixture
def lexicons(tmp_path):
    """Those of the catalog that the `collection` and `tagkin` fixtures use."""
    return Lexicons(tmp_path / "catalog")


@pytest.fixture
def translate(lexicons):
    """Translates a query for a collection of captions, separated by `|`."""

    def run(text, captions="", language=None):
        photos = [set(stems(caption)) for caption in captions.split("|")]
        return lexicons.translator().translate(
            text,
            language,
            lambda stem: sum(stem in photo for photo in photos),
            lambda first, second: sum({first, second} <= photo for photo in photos),
        )

    return run


@pytest.fixture
def write(tmp_path):
    def run(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    return run
