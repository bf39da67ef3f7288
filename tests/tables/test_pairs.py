import pytest

from tagkin import TagkinError
from tagkin.tables import read_pairs


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "queries.tsv").write_bytes(text.encode())
        return read_pairs(tmp_path / "queries.tsv")

    return read


@pytest.mark.parametrize(
    "cell", ["red\tcar", "red\ncar", "a\n\nb\nc\nd\ne", "red\n3\tcar", "a\n# b"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_quoted_cell_is_read_whole(read, cell, ending):
    text = f'1\t"{cell}"\n2\t"black dog"\n'.replace("\n", ending)
    assert read(text) == [("1", cell), ("2", '"black dog"')]


def test_quotes_that_enclose_no_cell_stay(read):
    texts = ['"black dog" in snow', '12" record', '"unclosed', 'a "b"', '"a" or "b"']
    assert [text for _, text in read("".join(f"7\t{text}\n" for text in texts))] == texts


def test_a_fault_is_reported_by_its_line_in_the_file(read):
    with pytest.raises(TagkinError, match="line 3:"):
        read('1\t"red\ncar"\n2\tx\ty\n')
