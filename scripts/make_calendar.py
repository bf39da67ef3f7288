"""Make the month names and date orders that tagkin ships: python -m scripts.make_calendar

They are Unicode CLDR's, by way of Babel.
"""

import re

from babel import Locale
from babel.localedata import exists, locale_identifiers

from tagkin.language.languages import LANGUAGES
from tagkin.search.understanding.table import CALENDAR_FILE, WORDS_FILE, operator_words

HEADER = "# From Unicode CLDR, by scripts/make_calendar.py. A locale, a kind, and its cells."
# Those whose month names differ from their language's and are widely used.
VARIANTS = {"ar": ["ar_SY", "ar_DZ", "ar_MA"], "de": ["de_AT"], "en": ["en_GB"], "es": ["es_PE"]}
# Spellings that CLDR lacks. Model-written.
MORE = {"hi": {2: "फरवरी", 9: "सितम्बर", 10: "अक्टूबर", 11: "नवम्बर", 12: "दिसम्बर"}}
MORE |= {"ar": {4: "ابريل", 8: "اغسطس", 10: "اكتوبر"}, "de": {3: "maerz"}, "uk": {2: "лютому"}}


def order(locale):
    pattern = re.sub("'.*?'", "", locale.date_formats["short"].pattern).lower()
    return "".join(dict.fromkeys(re.findall("[dmy]", pattern)))


def names(locales, width, month):
    every = (forms[width][month] for locale in locales for forms in locale.months.values())
    plain = (name.lower().rstrip(".॰").removeprefix("de ").removeprefix("d’") for name in every)
    return {name for name in plain if not name[0].isdigit()}


def inflected(forms, endings):
    """Endings follow the name, or replace the vowel of its genitive. Some forms do not exist."""
    if not endings:
        return set()
    name = min(sorted(forms), key=len)
    genitives = sorted(form[:-1] for form in forms if form[-1] in "aeая")
    stem = genitives[0] if genitives and name[-1] not in "uy" else name
    return {stem + ending for ending in endings}


def rows():
    table = list(operator_words(WORDS_FILE.read_text("utf-8")))
    endings = {language: listed for language, role, listed in table if role == "month ending"}
    for code in filter(exists, LANGUAGES):
        locales = [Locale.parse(name) for name in (code, *VARIANTS.get(code, ()))]
        wide = [names(locales, "wide", month) for month in range(1, 13)]
        for month, name in MORE.get(code, {}).items():
            wide[month - 1].add(name)
        if any(language == code for language, _, _ in table):
            short = [names(locales, "abbreviated", at + 1) - wide[at] for at in range(12)]
            cases = [inflected(forms, endings.get(code, ())) - forms for forms in wide]
            kinds = {"month name": wide, "month case": cases, "short month": short}
            days = locales[0].days["format"]["wide"]
            kinds["weekday"] = [{days[day].lower()} for day in range(7)]
        else:
            kinds = {"rare month": wide}
        for kind, months in kinds.items():
            if any(months):
                yield code, kind, *(";".join(sorted(forms)) for forms in months)
        yield code, "order", order(locales[0])
        for name in sorted(locale_identifiers()):
            is_regional = re.fullmatch(f"{code}_[A-Z][A-Z]", name)
            if is_regional and (own := order(Locale.parse(name))) != order(locales[0]):
                yield name, "order", own


def calendar_text():
    return "\n".join([HEADER, *map("\t".join, rows()), ""])


if __name__ == "__main__":
    CALENDAR_FILE.write_text(calendar_text(), "utf-8")
