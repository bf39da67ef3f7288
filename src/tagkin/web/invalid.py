"""What is wrong with a request's parameters, in words for a person."""

from collections.abc import Mapping
from typing import Any

# Parameters whose names in the API would mean little to a person.
_NAMES = {
    "q": "the search",
    "new": "the new name",
    "old": "the keyword",
    "accept": "a keyword",
    "reject": "a keyword",
    "keyword": "the keyword",
    "keywords": "a keyword",
    "branch": "the keyword",
    "fact": "a filter",
    "max_keywords": "the most keywords a photo may have",
    "above": "the confidence",
    "top": "the number of results",
    "like": "a photo's number",
    "unlike": "a photo's number",
    "id": "the number",
    "photos": "a photo's number",
    "lang": "the language",
    "sort": "the order",
}

_LISTS = {"accept": "keywords", "reject": "keywords", "id": "photos", "example": "examples"}

# By pydantic's type of error; the fields in braces are that error's context.
_FAULTS = {
    "missing": "is missing",
    "string_too_short": "cannot be empty",
    "string_too_long": "is too long: it may have {max_length:,} characters",
    "string_type": "must be text",
    "string_unicode": "has a character that is not valid",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "int_type": "must be a whole number",
    "float_parsing": "must be a number",
    "float_type": "must be a number",
    "bool_parsing": "must be true or false",
    "list_type": "must be a list",
    "greater_than": "must be more than {gt:,}",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than": "must be less than {lt:,}",
    "less_than_equal": "must be at most {le:,}",
    "literal_error": "must be {expected}",
}


def in_words(error: Mapping[str, Any]) -> str:
    """One of pydantic's errors as a sentence."""
    kind, context = error["type"], error.get("ctx", {})
    names = [part for part in error["loc"][1:] if isinstance(part, str)]
    if kind == "json_invalid" or not names:
        return "The request is not the JSON that this route takes."
    name = names[-1]
    plain = name.replace("_", " ")
    if kind == "value_error":
        return f"{str(context['error']).rstrip('.')}."
    if kind == "extra_forbidden":
        return f"The request has an unknown field, “{name}”."
    if kind == "too_short":
        return f"No {_LISTS.get(name, plain)} were given."
    if kind == "too_long":
        return f"Too many {_LISTS.get(name, plain)} at once: the most is {context['max_length']:,}."
    subject = _NAMES.get(name, f"the {plain}")
    return f"{subject.capitalize()} {_FAULTS.get(kind, 'is not valid').format(**context)}."
