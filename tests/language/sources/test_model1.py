import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate import AlignedSent, IBMModel1

from tagkin.language.sources.model1 import NULL, _distinct, train_model1


def sentences(letters):
    return st.lists(st.sampled_from(letters), min_size=1, max_size=6)


@given(st.lists(st.tuples(sentences("abcdef"), sentences("uvwxyz")), min_size=1, max_size=8))
def test_agrees_with_nltk(corpus):
    table = train_model1(*zip(*corpus, strict=True), iterations=4)
    theirs = IBMModel1([AlignedSent(target, source) for source, target in corpus], 4)
    for source, target, probability in zip(
        table.sources, table.targets, table.probabilities, strict=True
    ):
        word = table.source_words[source]
        expected = theirs.translation_table[table.target_words[target]][
            None if word == NULL else word
        ]
        assert probability == pytest.approx(expected, abs=1e-9)
    assert np.bincount(table.sources, table.probabilities) == pytest.approx(1)


@given(st.lists(st.integers(0, 9) | st.integers(0, 2**62), min_size=1))
def test_distinct_keys_agree_with_numpy(keys):
    ours, theirs = _distinct(np.array(keys)), np.unique(keys, return_inverse=True)
    assert all(map(np.array_equal, ours, theirs))
