"""Many photos at once, kept doubts, and suggestions while vectors are still being made."""

import logging
import shutil
import time
from contextlib import closing

import numpy as np
import pytest

from tagkin import Collection
from tagkin.catalog.vectors_asked import Asked
from tagkin.catalog.vectors_shoots import Shoots
from tagkin.tagging import blocks, doubts, suggester
from tagkin.tagging.learned import behind, upkeep
from tagkin.tagging.requests import Request


def test_processes_suggest_what_one_does(world, monkeypatch):
    ids = world.add("tiger", times=5) + world.add("car", times=4)
    alone = list(world.collection.suggest(hints={ids[0]: "wildlife"}, support=2))
    monkeypatch.setattr(suggester, "_BLOCK", 4)
    monkeypatch.setattr(blocks, "PHOTOS_A_PROCESS", 4)
    monkeypatch.setattr(blocks, "usable_processors", lambda: 2)
    monkeypatch.setattr(suggester.Tagging, "_suggestions", None)  # Not in this process.
    assert list(world.collection.suggest(hints={ids[0]: "wildlife"}, support=2)) == alone


def test_doubts_judge_again_only_what_a_change_concerns(world, monkeypatch):
    def asked():
        steps = [0]
        found = world.collection.keyword_doubts(progress=lambda *step: steps.append(step))
        judged = sum(step[1] for step in steps[1:] if step[0] == "Checking keywords")
        return [(each.id, each.keyword) for each in found], judged

    monkeypatch.setattr(doubts, "ALWAYS_ANEW", 0)
    tiger = world.add("tiger", ["tiger", "wildlife"])
    assert asked() == ([(tiger, "grass")], 61)
    assert asked() == ([(tiger, "grass")], 0)
    car = world.add("car", ["car", "road", "city", "candle"])
    assert asked() == ([(tiger, "grass"), (car, "candle")], 1 + 10 + 1)
    world.collection.accept(tiger, "grass")
    assert asked()[0] == [(car, "candle")]
    world.collection.never_suggest("candle")
    assert asked() == ([], 62)


def test_a_stand_in_gives_suggestions_that_are_never_accepted_unseen(world):
    first, second, other = *world.add("tiger", times=2), world.add("car")
    store = world.collection.catalog.vectors("siglip2")
    store.erase([second])
    store.stand_in_within(Shoots(np.array([first, second]), np.zeros(2), np.zeros(2, "f")))
    world.collection.catalog.photos.touch([second])
    own, lent = world.collection.suggest([first, second])
    assert (own.provisional, lent.provisional) == (False, True)
    assert "tiger" in [each.keyword for each in lent.keywords]

    store.erase([alone := world.add("cake", name="church tower")])
    (by_words,) = world.collection.suggest(alone, top=3)
    assert by_words.provisional
    assert by_words.keywords[0].keyword in ("church", "tower")

    world.collection.accept(second, "cub")
    with closing(Asked(world.collection.catalog)) as asked:
        world.suggested(first)
        assert asked.latest().tolist() == [second, first]
    accepted = world.collection.accept_suggestions([first, second, other, alone], above=0.5)
    assert [photo.id for photo in accepted.photos] == [other]


def test_a_kept_vocabularys_unused_words_are_encoded_behind(world, monkeypatch, caplog):
    photo = world.add("giraffe")
    monkeypatch.setattr(suggester, "_WORDS_WORTH_A_WAIT", 0)
    monkeypatch.setattr(upkeep, "MOST_ENCODED", 0)
    monkeypatch.setattr(behind, "PAUSE_SECONDS", 0)
    world.collection.keep_vocabulary(["tiger", "car", "reticulated giraffe", "steam iron"])
    with caplog.at_level(logging.WARNING):
        at_first = world.suggested(photo, top=4)
    assert "2 unused words" in caplog.text
    deadline = time.monotonic() + 120
    while (later := world.suggested(photo, top=4)) == at_first and time.monotonic() < deadline:
        time.sleep(0.05)
    assert later["reticulated giraffe"] > 2 * at_first["reticulated giraffe"]


def test_only_the_page_does_not_wait_for_a_short_vocabulary(world, monkeypatch, caplog):
    photo, words = world.add("giraffe"), ["tiger", "car", "reticulated giraffe", "steam iron"]
    monkeypatch.setattr(suggester, "MOST_ENCODED", 0)
    monkeypatch.setattr(behind, "PAUSE_SECONDS", 3600)
    world.collection.keep_vocabulary(words)
    hurried = Request([photo], top=4, in_a_hurry=True)
    (early,) = world.collection._suggester.suggest(hurried)
    assert "2 unused words" in caplog.text
    (kept,) = world.collection.suggest(photo, top=4)
    (given,) = world.collection.suggest(photo, top=4, vocabulary=words)
    assert early != kept == given


def test_suggestions_are_as_good_once_the_keywords_vectors_are_lost(world, monkeypatch, caplog):
    def suggested():
        with Collection(world.collection.catalog.folder) as again:
            (found,) = again.suggest(photo, top=4)
            return found

    def lose():
        for kind in ("texts", "tagger"):
            shutil.rmtree(world.collection.catalog.derived(kind))

    world.add("giraffe", ["reticulated giraffe", "acacia browsing"], times=2)
    photo = world.add("giraffe")
    whole = suggested()
    monkeypatch.setattr(suggester, "MOST_ENCODED", 0)
    monkeypatch.setattr(upkeep, "MOST_ENCODED", 0)
    monkeypatch.setattr(behind, "PAUSE_SECONDS", 3600)
    lose()
    with monkeypatch.context() as too_many:
        too_many.setattr(suggester, "_WORDS_WORTH_A_WAIT", 0)
        assert suggested() != whole
        assert "of your keywords are not yet compared" in caplog.text
    assert suggested() == whole

    list(world.collection.suggest(photo))
    world.collection.forget([world.add("car")], purge=True)
    world.add("cake", ["cake", "icing sugar"])
    (after_a_purge,) = world.collection.suggest(photo, top=4)
    lose()
    assert after_a_purge.keywords[0] == suggested().keywords[0]


def test_checks_say_that_encoding_has_not_ended_and_doubt_no_stand_in(world, caplog):
    lender = world.add("tiger", ["tiger", "wildlife"])
    assert [each.id for each in world.collection.keyword_doubts()] == [lender]
    waiting, store = world.add("car", ["car"]), world.collection.catalog.vectors("siglip2")
    store.erase([waiting])
    store.stand_in_within(Shoots(np.array([lender, waiting]), np.zeros(2), np.zeros(2, "f")))
    world.collection.catalog.photos.touch([waiting])
    assert lender not in [each.id for each in world.collection.keyword_doubts()]
    world.collection.duplicates()
    world.collection.evaluate_tags()
    assert caplog.text.count("Not all photos are encoded yet") == 3


def test_a_rejection_counts_however_many_others_there_are(world, monkeypatch):
    monkeypatch.setattr("tagkin.tagging.learned.tagger._MOST_REJECTED_PHOTOS", 3)
    look = world.look("tiger")
    rejected, twin = world.add("tiger", look=look, times=2)
    before = world.suggested(twin, top=5)["grass"]
    world.collection.reject(rejected, "grass")
    alone = world.suggested(twin, top=50)["grass"]
    world.collection.reject(world.add("car", times=5), "road")
    assert alone < before - 0.01
    assert world.suggested(twin, top=50)["grass"] == pytest.approx(alone, abs=0.003)
