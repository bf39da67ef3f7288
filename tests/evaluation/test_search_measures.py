import ir_measures
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ir_measures import AP, RR, P, R

from tagkin.errors import TagkinError
from tagkin.evaluation.search import evaluate_run
from tagkin.evaluation.trec import read_qrels, read_run, run_lines

MEASURES = {"MAP": AP, "MRR": RR, "P@3": P @ 3, "R@3": R @ 3, "P@10": P @ 10, "R@10": R @ 10}
documents = st.sampled_from([f"photo{number}.jpg" for number in range(12)])
scored = st.dictionaries(documents, st.sampled_from([0.0, 0.25, 0.5, 1.0]), min_size=1)
judged = st.dictionaries(documents, st.integers(0, 2), min_size=1)


@given(st.lists(st.tuples(scored, judged), min_size=1, max_size=3))
def test_agrees_with_ir_measures(tmp_path_factory, queries):
    run, qrels = (tmp_path_factory.getbasetemp() / name for name in ("run.txt", "qrels.txt"))
    rows = list(enumerate(queries))
    run.write_text("".join(f"{q} Q0 {d} 1 {s} x\n" for q, (r, _) in rows for d, s in r.items()))
    qrels.write_text("".join(f"{q} 0 {d} {g}\n" for q, (_, j) in rows for d, g in j.items()))
    expected = ir_measures.calc_aggregate(
        MEASURES.values(),
        ir_measures.read_trec_qrels(str(qrels)),
        ir_measures.read_trec_run(str(run)),
    )
    means = evaluate_run(read_run(run), read_qrels(qrels), (3, 10)).means
    assert means == pytest.approx({name: expected[measure] for name, measure in MEASURES.items()})


def test_a_written_run_keeps_its_order_through_ties_and_spaces(tmp_path):
    ranked = [("a b.jpg", 0.5), ("z.jpg", 0.5), ("c.jpg", 0.0), ("d.jpg", 0.0)]
    (tmp_path / "run").write_text("\n".join(run_lines("q 1", ranked, "tag")))
    assert read_run(tmp_path / "run") == {"q%201": ["a%20b.jpg", "z.jpg", "c.jpg", "d.jpg"]}
    (tmp_path / "qrels").write_text("1\t0\ta b.jpg\t1\n\n1 0 z.jpg 0\n")
    assert read_qrels(tmp_path / "qrels") == {"1": {"a%20b.jpg"}}


def test_a_bad_line_is_named(tmp_path):
    (tmp_path / "qrels").write_text("1 0 a.jpg 1\n1 a.jpg\n")
    with pytest.raises(TagkinError, match="line 2"):
        read_qrels(tmp_path / "qrels")
