"""Texts that name something visible, and texts that do not, to fit their classifier on."""

import csv
import random
import string
from pathlib import Path

from tagkin.language.glossary import glossary_languages
from tagkin.vocabulary import names
from tagkin.vocabulary.general import general_words_in

NOTHING = ("name", "nonsense", "number", "filler")

_KEY_ROWS = (
    "qwertyuiop",
    "asdfghjkl",
    "zxcvbnm",
    "azertyuiop",
    "qsdfghjklm",
    "йцукенгшщз",
    "ролджэ",
)
_ONSETS = "b bl br ch cr d dr f fl g gl gr h j k kl l m n p pl qu r s sk sn st t th tr v w y z zh"
_VOWELS = "a a e e i i o o u u ai ee oo ou y"
_CODAS = "b ck d ft g k l lm m mp n nd ng nt p r rb rn rt sh sk st t v x zz"
_PREFIXES = "IMG DSC DSCN DSCF P _DSC PICT VID MOV PXL DCP IMGP KIF GH Scan neg No. ref MS Box _K"
_TITLES = "Mr Mrs Ms Dr Aunt Uncle Cousin Grandpa Granny Herr Frau Madame Señor Professor"


def labelled_texts():
    """Each text and its kind. Those of the kinds in NOTHING name nothing visible."""
    rng = random.Random(0)
    with Path(__file__).with_name("visible.tsv").open(encoding="utf-8", newline="") as file:
        found = {row["text"]: row["kind"] for row in csv.DictReader(file, delimiter="\t")}
    written = [text for text, kind in found.items() if kind == "name" and text.isascii()]
    given = [name.title() for name in sorted(names._lists()["people"]) if len(name) > 3]
    english = sorted(general_words_in("en"))
    foreign = sorted({word for code in glossary_languages() for word in general_words_in(code)})

    def somebody():
        return rng.choice([rng.choice(given), rng.choice(written), _invented(rng).title()])

    def with_stray():
        pair = rng.choice([somebody, somebody, lambda: _mashed(rng)])(), rng.choice(english)
        return rng.choice(["{} {}", "{1} {0}", "{} with a {}", "{1} in {0}"]).format(*pair)

    for kind, count, make in (
        ("common", 250, lambda: rng.choice(english)),
        ("foreign", 800, lambda: rng.choice(foreign)),
        ("mistyped", 100, lambda: _mistyped(rng.choice([w for w in english if len(w) > 6]), rng)),
        ("with a stray", 200, with_stray),
        ("name", 200, lambda: rng.choice(given)),
        ("name", 100, lambda: f"{rng.choice(given)} {somebody()}"),
        ("name", 50, lambda: f"{rng.choice(_TITLES.split())} {somebody()}"),
        ("nonsense", 250, lambda: _invented(rng)),
        ("nonsense", 120, lambda: _mashed(rng)),
        ("number", 120, lambda: _file_number(rng)),
    ):
        for _ in range(count):
            found.setdefault(make(), kind)
    return found


def _invented(rng):
    def syllable():
        onset, vowel, coda = (rng.choice(each.split()) for each in (_ONSETS, _VOWELS, _CODAS))
        return onset + vowel + coda * (rng.random() < 0.5)

    return "".join(syllable() for _ in range(rng.choice([2, 2, 3])))


def _mashed(rng):
    row, length = rng.choice(_KEY_ROWS), rng.randint(4, 9)
    start = rng.randrange(len(row) - 3)
    near = row[start:][:length]
    drawn = [rng.choices(keys, k=length) for keys in (near, string.ascii_lowercase)]
    return "".join(rng.choice([near, near[:3] * 2, *drawn]))


def _file_number(rng):
    def digits():
        return "".join(rng.choices(string.digits, k=rng.randint(3, 7)))

    prefix, joint = rng.choice(_PREFIXES.split()), rng.choice(["", "_", "-", " "])
    start = rng.choice([prefix + joint, prefix + joint, "", digits() + rng.choice("_-./")])
    return start + digits() + rng.choice(["", "", "", ".jpg", ".NEF", "a", "-2"])


def _mistyped(word, rng):
    at = rng.randrange(2, len(word) - 1)
    before, letter, after = word[:at], word[at], word[at + 1 :]
    return before + rng.choice([after, 2 * letter + after, after[0] + letter + after[1:]])
