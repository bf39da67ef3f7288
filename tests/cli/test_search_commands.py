import ir_measures
import pytest


@pytest.fixture
def folder(tagkin, make_photo, tmp_path, monkeypatch):
    for name in ("a.jpg", "my trip/b.jpg", "c.jpg", "d.jpg"):
        make_photo(name)
    files = {
        "table.csv": "file,keywords\na.jpg,tiger;water\nmy trip/b.jpg,tiger\nc.jpg,[red]bridge\n",
        "queries.tsv": "7\ttigre dans l'eau\n8\tBrücke\n",
        "examples.tsv": "7\ta.jpg\n",
        "qrels.txt": "7 0 a.jpg 1\n7 0 my%20trip/b.jpg 1\n8 0 d.jpg 1\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert tagkin("index", "photos", "--table", "table.csv", "--descriptors", "wavelet").code == 0
    return tmp_path / "photos"


def test_prints_each_format(tagkin, folder):
    [first, _] = tagkin("search", "tiger", "water", "--top", 2, "--format", "jsonl").records
    assert list(first) == ["query", "rank", "file", "score"]
    assert (first["rank"], first["file"]) == (1, str(folder / "a.jpg"))
    table = tagkin("search", "pont", "--lang", "fr", "--explain")
    assert "[red]bridge" in table.out
    assert "words 100%" in table.out
    assert "pont -> bridge" in table.err
    assert "query,rank,score,file" in tagkin("search", "--untagged", "--format", "csv").out


def test_classic_uses_the_papers_weights(tagkin, folder):
    options = ("--like", "c.jpg", "--method", "classic", "--explain", "--format", "jsonl")
    [record] = tagkin("search", "bridge", *options).records
    assert record["score"] == pytest.approx(0.8 + 0.1)
    assert record["signals"] == {"words": 0.889, "example": 0.111}


def test_says_when_nothing_matches(tagkin, folder):
    run = tagkin("search", "submarine")
    assert (run.code, run.out) == (0, "")
    assert "No photo matches" in run.err


def test_excluded_words_need_no_quotes(tagkin, folder):
    [record] = tagkin("search", "tiger", "-water", "-hat", "--format", "jsonl").records
    assert record["file"].endswith("b.jpg")
    assert "No such option" in tagkin("search", "tiger", "--tpo", 3).err


def test_evaluation_agrees_with_ir_measures_on_the_trec_run(tagkin, folder, tmp_path):
    run = tagkin("search", "--queries", "queries.tsv", "--top", 9, "--format", "trec").out
    (tmp_path / "run.txt").write_text(run)
    qrels = ir_measures.read_trec_qrels("qrels.txt")
    [expected] = ir_measures.calc_aggregate(
        [ir_measures.AP], qrels, ir_measures.read_trec_run(run)
    ).values()
    evaluate = ("evaluate", "search", "--qrels", "qrels.txt", "--format", "jsonl")
    for source in (("--queries", "queries.tsv"), ("--run", "run.txt")):
        assert tagkin(*evaluate, *source).records[0]["MAP"] == pytest.approx(expected)
    batch = ("--queries", "queries.tsv", "--examples", "examples.tsv", "--per-query")
    own = tagkin(*evaluate, *batch).records[0]
    assert (own["query"], own["R@1"]) == ("7", 1.0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Say what to look for"),
        (("tiger", "--queries", "queries.tsv"), "not both"),
        (("--queries", "nowhere.tsv"), "nowhere.tsv"),
        (("--examples", "queries.tsv"), "Query 7: There is no photo"),
    ],
)
def test_refuses(tagkin, folder, arguments, message):
    run = tagkin("search", *arguments)
    assert (run.code, run.out) == (1, "")
    assert message in run.err


@pytest.fixture
def dated(tagkin, folder, tmp_path):
    (tmp_path / "dates.csv").write_text("file,date\na.jpg,1905-04-03\nc.jpg,1920\n")
    assert tagkin("index", "photos", "--table", "dates.csv", "--descriptors", "wavelet").code == 0


def test_says_what_it_understood_and_how_to_see_less_sure_photos(tagkin, dated):
    run = tagkin("search", "tiger before 1910")
    assert "Understood subject: tiger; date: before 1910" in run.err
    assert "Found 1 photo. Add --less-sure to see 1 less sure photo." in run.err
    _, first, second = tagkin("search", "tiger before 1910", "--less-sure").out.splitlines()
    assert "less sure" in second and "less sure" not in first
    records = tagkin("search", "tiger before 1910", "--less-sure", "--format", "jsonl").records
    assert [record["sure"] for record in records] == [True, False]


def test_offers_the_other_reading_and_names_a_filter_in_the_way(tagkin, dated):
    assert "search for: tiger 4 March 1905" in tagkin("search", "tiger 03/04/1905").err
    assert "--until 1910 hides 1 matching photo" in tagkin("search", "bridge", "--until", 1910).err
    assert 'search for: bridge subject:"1905"' in tagkin("search", "bridge", 1905).err
    assert len(tagkin("search", "tiger", "-year:1905", "--format", "jsonl").records) == 1
