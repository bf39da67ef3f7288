"""Choosing among a word's translations by the collection's words and the rest of the query."""

from tagkin.language.dictionary import SURE
from tagkin.language.own_words import photos_having
from tagkin.language.query import Query
from tagkin.language.readings import Reading
from tagkin.language.tokens import is_stop_word, stem
from tagkin.language.translation import Together
from tagkin.language.word_reading import Piece

Options = dict[str, float]

# Chosen on flickr/tune and Crossmodal-3600 captions.
_IMPLAUSIBLE = 0.1
_ABSENT = 0.25
_COMMONNESS = 0.1
_PART_OF_PHRASE = 0.3
_FALSE_FRIEND = 0.05
_MOST_OPTIONS = 6
_FAINTEST = 0.08
_COMPANY = 4.0
_COMPARED_OPTIONS = 3
_NEIGHBOURS = 3


def blend_readings(
    piece: Piece, best: Reading, readings: list[tuple[Reading, float]], query: Query
) -> Options:
    """A piece's English options over all the plausible readings that have that piece."""
    if best.language == "en" and not piece.options and query.is_known(piece.source):
        return {piece.source: 1.0}
    blend: Options = {}
    for reading, share in readings:
        other = piece if reading is best else reading.content.get(piece.source)
        if other is None:
            continue
        is_sound = other.familiarity >= SURE or (reading.language == "en" and other.familiarity)
        if reading is best or (share >= _IMPLAUSIBLE and is_sound):
            for option, weight in (_english_options(other, query) or {piece.source: 1}).items():
                blend[option] = blend.get(option, 0.0) + share * weight
    return strongest(_pooled(blend))


def _english_options(piece: Piece, query: Query) -> Options:
    """A piece's translations, weighted towards those that the collection has."""
    options: Options = {}
    for option, vote in strongest(piece.options, 4 * _MOST_OPTIONS, 0.0).items():
        if photos := photos_having(option, query.known):
            options[option] = options.get(option, 0.0) + vote * photos**_COMMONNESS
            continue
        options[option] = vote * _ABSENT
        head = option.rpartition(" ")[2]
        if head != option and not is_stop_word(head) and query.is_known(head):
            options[head] = options.get(head, 0.0) + vote * _ABSENT * _PART_OF_PHRASE
    return strongest(_pooled(options))


def _pooled(options: Options) -> Options:
    """`dog` and `dogs` find the same photos, so the first of them gets both votes."""
    spellings: dict[tuple[str, ...], str] = {}
    votes: Options = {}
    for option, vote in options.items():
        spelling = spellings.setdefault(tuple(map(stem, option.split())), option)
        votes[spelling] = votes.get(spelling, 0.0) + vote
    return votes


def weight_as_typed(piece: Piece, language: str, query: Query) -> float:
    """How much a translated word also counts as it stands, against 1 for its best translation."""
    if not query.is_known(piece.source):
        return 0.0
    if language in query.collection_languages or piece.familiarity < SURE:
        return 1.0
    is_english = query.english_familiarity(piece.source) > 0
    return _FALSE_FRIEND if is_english and not query.is_name(piece.source, language) else 1.0


def favour_company(terms: list[Options], query: Query, together: Together) -> list[Options]:
    """Raises the options that share photos with those of nearby terms (Gao et al., 2001)."""
    leading = [
        {
            option: root
            for option in list(options)[:_COMPARED_OPTIONS]
            if query.known(root := stem(option.rpartition(" ")[2]))
        }
        for options in terms
    ]
    favoured = []
    for place, options in enumerate(terms):
        nearby = range(max(0, place - _NEIGHBOURS), min(len(terms), place + _NEIGHBOURS + 1))
        others = [
            (root, terms[other][option])
            for other in nearby
            if other != place
            for option, root in leading[other].items()
        ]
        raised = dict(options)
        if others and len(leading[place]) > 1:
            total = sum(weight for _, weight in others)
            for option, root in leading[place].items():
                met = sum(
                    weight * (together(root, other) / query.known(other)) ** 0.5
                    for other, weight in others
                    if other != root
                )
                raised[option] *= 1 + _COMPANY * met / total
        favoured.append(strongest(raised))
    return favoured


def strongest(options: Options, most: int = _MOST_OPTIONS, faintest: float = _FAINTEST) -> Options:
    """The options worth looking for, best first, with weights that add up to 1."""
    ranked = sorted(options.items(), key=lambda item: -item[1])[:most]
    kept = {option: weight for option, weight in ranked if weight >= faintest * ranked[0][1]}
    total = sum(kept.values())
    return {option: weight / total for option, weight in kept.items()}
