"""Telling the user which lexicon would have helped."""

from tagkin.language.entries import Kind
from tagkin.language.names import LANGUAGES


def lexicon_advice(
    untranslated: list[str], language: str, kinds: set[Kind], has_wordnet: bool
) -> str:
    """What to add for words that stayed untranslated. `kinds` are those the language has."""
    if not untranslated or language == "en":
        return ""
    start = f"No translation of {', '.join(f'“{word}”' for word in untranslated[:3])}."
    if not language:
        return f"{start} Add its language's wordnet with `tagkin lexicon add CODE`, such as `pl`."
    name = LANGUAGES[language].name
    if "wordnet" not in kinds:
        return f"{start} Add the {name} wordnet with `tagkin lexicon add {language}`."
    if not has_wordnet:
        return f"{start} The {name} wordnet needs the English one: `tagkin lexicon add wordnet`."
    return ""
