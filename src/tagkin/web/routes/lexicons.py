"""The dictionaries and wordnets that search translates with."""

from pathlib import Path

from fastapi import APIRouter

from tagkin import LANGUAGES, TagkinError
from tagkin.web.jobs import running
from tagkin.web.models import Ask, Reply, Text
from tagkin.web.notices import remarks
from tagkin.web.site import Site, TheCollection, TheSite
from tagkin.web.uploads import LARGEST_LEXICON, RAW_BODY, UploadWithCompanion

router = APIRouter(tags=["lexicons"])


class Lexicon(Reply):
    name: Text
    kind: str
    language: str
    entries: int


class Lexicons(Reply):
    lexicons: list[Lexicon]
    languages: dict[str, str]
    """The name of each language code that tagkin knows."""


class Added(Reply):
    lexicons: list[Lexicon]
    replaced: list[Lexicon]
    """Earlier ones of the same name and language."""
    warnings: list[Text]


class Download(Ask):
    language: str


def _add(site: Site, source: Path | str, language: str | None) -> Added:
    before = site.collection.lexicons()
    upload = source if isinstance(source, Path) else None
    with running(site.jobs.begin("lexicon")) as job, remarks(upload) as warnings:
        added = site.collection.add_lexicon(source, language, job.progress)
    names = {(lexicon.name, lexicon.language) for lexicon in added}
    replaced = [lexicon for lexicon in before if (lexicon.name, lexicon.language) in names]
    return Added.model_validate({"lexicons": added, "replaced": replaced, "warnings": warnings})


@router.get("/lexicons")
def lexicons(collection: TheCollection) -> Lexicons:
    """Those that the catalog has."""
    names = {code: language.name for code, language in LANGUAGES.items()}
    return Lexicons.model_validate({"lexicons": collection.lexicons(), "languages": names})


@router.post("/lexicons", max_body_size=LARGEST_LEXICON, openapi_extra=RAW_BODY)
def add_lexicon(site: TheSite, file: UploadWithCompanion, language: str = "") -> Added:
    """Add a two-column table, a wordnet, a dictionary's two files, or an archive of such."""
    return _add(site, file, language or None)


@router.post("/lexicons/download")
def download_lexicon(site: TheSite, ask: Download) -> Added:
    """Download a language's wordnet. Only this route, and a first index, use the network."""
    if ask.language not in LANGUAGES:
        raise TagkinError(f"{ask.language!r} is not a language code that tagkin knows.")
    return _add(site, ask.language, None)


@router.delete("/lexicons", status_code=204)
def remove_lexicon(collection: TheCollection, name: str, language: str = "") -> None:
    """Remove the lexicons of this name, or only that of one language."""
    collection.remove_lexicon(name, language or None)
