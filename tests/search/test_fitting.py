from benchmarks.search_common import TOPICS, queries
from scripts.search_fit.cases import corel_topics
from scripts.search_fit.held_out import HeldOut
from tagkin.language.tokens import content_stems
from tagkin.tables import read_photo_table


def test_a_subject_is_shared_by_a_word_or_by_its_photos():
    keywords = {"a": ["train", "locomotive"], "b": ["train", "locomotive", "sky"], "c": ["sky"]}
    held_out = HeldOut(["trains", "a fox in the snow"], keywords)
    assert held_out.shares("a train on a bridge")
    assert held_out.shares("snow")
    assert held_out.shares("locomotive", {"a", "b"})
    assert not held_out.shares("in the sky", {"b", "c"})


def test_no_topic_of_the_fit_shares_a_subject_with_the_scored_ones(data):
    keywords = {row.file: row.keywords for row in read_photo_table(data / "corel5k/train.csv")}
    topics = [t for t in corel_topics(keywords) if t.language == "en" and not t.is_sentence]
    scored = set(content_stems(" ".join(queries(TOPICS, "en").values())))
    assert len(topics) > 200
    assert [t.text for t in topics if scored.intersection(content_stems(t.text))] == []
    assert not {"locomotive", "bengal", "jet", "mare"} & {topic.text for topic in topics}
