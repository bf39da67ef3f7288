import numpy as np
import pytest

from tagkin import TagkinError
from tagkin.catalog.vectors_shoots import Shoots


def test_support_names_the_closest_photos_with_the_keyword(world):
    look = world.look("tiger")
    twin = world.add("tiger", ["tiger"], look=look)
    (found,) = world.collection.suggest(world.add("tiger", look=look), support=3)
    for each in found.keywords:
        supporting = world.collection.catalog.photos.get(each.support)
        assert [each.keyword in photo.keywords for photo in supporting] == [True] * 3
        assert (each.support[0] == twin) == (each.keyword == "tiger")


def test_spare_rows_of_a_review_go_to_long_shots(world):
    world.add("lake", ["lake", "boat"], times=11)
    world.add("lake", ["lake", "duck"], times=2)
    world.add("lake", ["lake", "boat", "reed"], times=2)
    photo = world.add("lake")
    likely, rows = world.suggested(photo), world.collection.suggest_for_review(photo).keywords
    assert len(likely) < len(rows) <= 9
    assert {each.keyword: each.confidence for each in rows[: len(likely)]} == likely
    assert all(each.support and each.confidence >= 0.02 for each in rows)


def test_a_review_ranks_the_rest_below_its_rows(world):
    world.add("lake", ["lake", "boat"], times=11)
    world.add("tiger", ["tiger"], times=11)
    found = world.collection.suggest_for_review(world.add("lake"))
    assert found.encoded
    assert "tiger" in {each.keyword for each in found.more} - {k.keyword for k in found.keywords}


def test_a_photo_with_a_stand_in_does_not_count_as_encoded(world):
    first, second = world.add("tiger", times=2)
    store = world.collection.catalog.vectors("siglip2")
    store.erase([second])
    store.stand_in_within(Shoots(np.array([first, second]), np.zeros(2), np.zeros(2, "f")))
    world.collection.catalog.photos.touch([second])
    guessed = world.collection.suggest_for_review(second)
    assert guessed.keywords
    assert not guessed.encoded
    assert world.collection.suggest_for_group([first, second]).encoded == 1


def test_a_photo_that_has_a_keyword_speaks_for_it_in_its_group(world):
    group = [world.add("tiger", ["tiger"]), world.add("tiger"), world.add("car")]
    found = world.collection.suggest_for_group(group).keywords
    means = {each.keyword: each.confidence for each in found}
    assert (means["tiger"], means["car"]) == pytest.approx((2 / 3, 1 / 3), abs=0.1)
    assert list(means.values()) == sorted(means.values(), reverse=True)
    assert world.collection.suggest_for_group([]).keywords == ()


def test_bulk_acceptance_is_one_action(world):
    tiger, car, giraffe = (world.add(subject) for subject in ("tiger", "car", "giraffe"))
    accepted = world.collection.accept_suggestions(above=0.8)
    assert [photo.id for photo in accepted.photos] == [tiger, car]
    assert world.collection.catalog.photos.untagged().tolist() == [giraffe]
    assert world.collection.accept_suggestions(above=0.8).action is None
    assert world.collection.undo().id == accepted.action.id
    assert len(world.collection.catalog.photos.untagged()) == 3
    with pytest.raises(TagkinError, match="at most 1"):
        world.collection.accept_suggestions(above=80)


def test_the_queue_starts_with_new_subjects_and_holds_while_it_is_followed(world):
    tigers, owls = world.add("tiger", times=6), world.add("owl", times=4)
    boats = world.add("boat", times=3, folder="harbor")
    queue = world.collection.review_queue()
    assert sorted(queue) == tigers + owls + boats
    assert queue[0] in owls
    assert queue[1] in boats
    world.collection.accept(queue[0], "owl")
    assert world.collection.review_queue(5) == queue[1:6]
    assert sorted(world.collection.review_queue(within="/world/harbor")) == boats


def test_candidates_for_a_keyword_in_use_or_new(world):
    rejected, *tigers = world.add("tiger", times=3)
    owl = world.add("owl")
    world.collection.reject(rejected, "grass")
    found = world.collection.keyword_candidates("grass", 100)
    assert sorted(each.id for each in found[:2]) == tigers
    assert not {rejected, 1} & {each.id for each in found}
    assert world.collection.keyword_candidates("owl")[0].id == owl


def test_a_quick_look_judges_few_photos_and_the_right_ones(world):
    cars, tigers = world.add("car", times=30), world.add("tiger", times=30)
    found = world.collection.keyword_candidates("grass", 4, quick=True)
    assert [each.id in tigers for each in found] == [True] * 4
    whole, quick = (world.collection.suggest_for_group(cars + tigers, quick=q) for q in (0, 1))
    assert (whole.judged, quick.judged, quick.encoded) == (60, 20, 60)
    means = {each.keyword: each.confidence for each in quick.keywords}
    assert (means["tiger"], means["car"]) == pytest.approx((0.5, 0.5), abs=0.1)


def test_doubts(world):
    photo = world.add("tiger", ["tiger", "wildlife", "candle"])
    found = [(each.id, each.kind, each.keyword) for each in world.collection.keyword_doubts()]
    assert found == [(photo, "missing", "grass"), (photo, "wrong", "candle")]
