"""Makes the word lists that come from CLDR and SCOWL, and the table of the lists' languages.

python -m scripts.make_word_lists /usr/share/unicode/cldr/common /usr/share/dict

On Debian these are the packages unicode-cldr-core, wamerican and wbritish. Run it again after a
change to the model-written lists in language/data/lists.
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from lxml import etree

from tagkin.language.entries import LONGEST_PHRASE
from tagkin.language.function_words import function_words
from tagkin.language.glossary import glossary_languages, in_glossary
from tagkin.language.languages import LANGUAGES
from tagkin.language.own_words import SUBJECTS
from tagkin.language.scripts import is_emoji, script_of
from tagkin.language.tokens import fold_accents, stems, words
from tagkin.language.wordnet import base_forms

DATA = Path(__file__).parents[1] / "src/tagkin/language/data"
# Where nothing else tells languages of one script apart, the earlier is named.
FIRST = ("zh", "ja", "ru", "ar", "hi", "pt", "pl", "tr", "ko", "uk", "fa", "he", "id", "da")
LOCALES = {"zh": ("zh", "zh_Hant"), "pt": ("pt", "pt_PT"), "tl": ("fil",), "sr": ("sr", "sr_Latn")}
FEWEST_WORDS = 350
LEAST_OVERLAP = 0.6


def annotations(path):
    """Each emoji's name, and its keywords."""
    names, keywords = {}, {}
    for node in etree.parse(path).iter("annotation") if path.exists() else ():
        emoji, text = node.get("cp"), (node.text or "").strip()
        if is_emoji(emoji) and text not in ("", "↑↑↑"):
            if node.get("type") == "tts":
                names[emoji] = text
            else:
                keywords[emoji] = {each.strip().lower() for each in text.split("|")}
    return names, keywords


def territories(path):
    nodes = etree.parse(path).iter("territory")
    return {node.get("type"): node.text for node in nodes if node.text and not node.get("alt")}


def aligned(own, english):
    """Pairs of keywords that are on nearly the same emoji, and are each other's best."""
    shared = own.keys() & english.keys()
    ours, theirs = (Counter(k for each in shared for k in side[each]) for side in (own, english))
    together = Counter((a, b) for each in shared for a in own[each] for b in english[each])
    overlaps = {(a, b): 2 * count / (ours[a] + theirs[b]) for (a, b), count in together.items()}
    best = defaultdict(list)
    for (a, b), overlap in overlaps.items():
        best[0, a].append(overlap)
        best[1, b].append(overlap)
    for (a, b), overlap in overlaps.items():
        is_sole = all(sum(each >= overlap for each in best[key]) == 1 for key in ((0, a), (1, b)))
        if overlap >= LEAST_OVERLAP and is_sole:
            yield a, b


def pairs(cldr, locale):
    """A locale's words with their English. Names are surer than keywords, so they stand alone."""
    names, keywords = annotations(cldr / f"annotations/{locale}.xml")
    english_names, english_keywords = annotations(cldr / "annotations/en.xml")
    named = [(name.lower(), english_names.get(emoji, "")) for emoji, name in names.items()]
    named = [(word, english) for word, english in named if _is_term(english)]
    taken = {word for word, _ in named}
    yield from named
    yield from (pair for pair in aligned(keywords, english_keywords) if pair[0] not in taken)
    countries = territories(cldr / "main/en.xml")
    for code, name in territories(cldr / f"main/{locale}.xml").items():
        if in_glossary(fold_accents(english := countries.get(code, "")), "en"):
            yield name.lower(), english


def _is_term(english):
    """Most longer names describe one drawing: "man gesturing OK"."""
    return " " not in english or in_glossary(english.lower(), "en")


def word_list(cldr, language):
    rows = defaultdict(set)
    for locale in LOCALES.get(language, (language,)):
        for word, english in pairs(cldr, locale) if (cldr / f"main/{locale}.xml").exists() else ():
            parts = words(word)
            is_plain = re.fullmatch("[a-z][a-z -]+", english.lower()) and not re.search(
                r"[\d:;,.()!?“”\"«»/]", word
            )
            is_english = word == english.lower() or (word.isascii() and in_glossary(word, "en"))
            is_content = parts and parts[0] not in function_words(language)
            is_plain = is_plain and _is_term(english)
            if is_plain and is_content and not is_english and len(parts) <= LONGEST_PHRASE:
                rows[english.lower()].add(word)
    return rows


def letters(cldr, language):
    found = set()
    for locale in LOCALES.get(language, (language,)):
        for node in etree.parse(cldr / f"main/{locale}.xml").iter("exemplarCharacters"):
            if not node.get("type"):
                text = re.sub(r"\\u(\w{4})", lambda m: chr(int(m[1], 16)), node.text)
                found.update(filter(str.isalpha, text))
    return found


def language_row(cldr, language):
    alphabet = letters(cldr, language)
    counts = Counter(map(script_of, alphabet))
    scripts = sorted(name for name, count in counts.items() if 50 * count > len(alphabet))
    probes = []
    if (written := DATA / f"lists/{language}.tsv").exists():
        rows = dict(line.split("\t") for line in written.read_text("utf-8").splitlines())
        firsts = (stems(rows[subject].partition(";")[0]) for subject in SUBJECTS)
        probes = [found[0] for found in firsts if len(found) == 1]
    has_alphabet = len(alphabet) < 200 and "HANGUL" not in scripts
    return language, " ".join(scripts), "".join(sorted(alphabet)) * has_alphabet, " ".join(probes)


def emoji_rows(cldr):
    names = annotations(cldr / "annotations/en.xml")[0]
    flags = annotations(cldr / "annotationsDerived/en.xml")[0]
    names |= {flag: name[6:] for flag, name in flags.items() if name.startswith("flag: ")}
    for emoji, name in sorted(names.items()):
        if words(emoji) == [emoji]:
            animal = name.removesuffix(" face")
            is_animal = in_glossary(animal, "en") and not animal.endswith("ing")
            yield emoji, " ".join(words(animal if is_animal else name))


def simplified_rows(cldr):
    text = (cldr / "transforms/Simplified-Traditional.xml").read_text("utf-8")
    rules = re.findall(r"^(\w)[↔←](\w);", text, re.MULTILINE)
    found = {old: new for new, old in rules if new != old}
    return [("".join(found),), ("".join(found.values()),)]


def english_rows(folder):
    """Names with their capital, then words without those that are regular forms of others."""
    every = [
        word
        for name in ("american-english", "british-english")
        for word in (folder / name).read_text("utf-8").split()
        if word.isalpha() and len(word) > 2
    ]
    listed = {fold_accents(word) for word in every if word.islower()}
    names = {fold_accents(word) for word in every if word.istitle()} - listed
    bases = [word for word in listed if listed.isdisjoint(_shorter_bases(word))]
    return [(word,) for word in sorted([*map(str.title, names), *bases])]


def _shorter_bases(word):
    return [base for base in base_forms(word)[1:] if len(base) < len(word) and len(base) > 3]


def write(name, rows):
    (DATA / name).parent.mkdir(exist_ok=True)
    (DATA / name).write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")


def main(cldr, spelling):
    languages = []
    for code in dict.fromkeys([*FIRST, *LANGUAGES]):
        if code not in glossary_languages() and len(rows := word_list(cldr, code)) >= FEWEST_WORDS:
            write(f"cldr/{code}.tsv", ((en, ";".join(sorted(rows[en]))) for en in sorted(rows)))
            languages.append(language_row(cldr, code))
    write("list-languages.tsv", languages)
    write("cldr/emoji.tsv", emoji_rows(cldr))
    write("cldr/simplified.txt", simplified_rows(cldr))
    write("english-words.txt", english_rows(spelling))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
