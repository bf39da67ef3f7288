"""What a query's words were looked for as."""

from tagkin.language.translation import Term
from tagkin.search.concepts import Concept


def described(concept: Concept) -> Term:
    return Term(concept.source, [(o.text, round(o.weight, 3)) for o in concept.options])
