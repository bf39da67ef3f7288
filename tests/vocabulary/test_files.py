import pytest

from tagkin import TagkinError
from tagkin.vocabulary.terms import Term, read_vocabulary

TREE = [Term("What|Cats"), Term("What|Cats|Tiger, Bengal", ("big cat",))]
LIGHTROOM_CSV = (
    "\ufeffInclude On Export,Export Containing Keywords,Export Synonyms,Person Type Keyword,\r\n"
    'N,Y,Y,N,What\r\nY,Y,Y,N,\tCats\r\nY,Y,Y,N,"\t\tTiger, Bengal"\r\n,,,,\t\t\t{big cat}\r\n'
)
PREFIXES = """@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:test:> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
"""
RDF_XML = """<?xml version="1.0"?><!DOCTYPE rdf:RDF [<!ENTITY name {}>]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
xmlns="http://www.w3.org/2004/02/skos/core#"><Concept rdf:about="a"><prefLabel>&name;</prefLabel>
<narrower><Concept><prefLabel>tiger</prefLabel></Concept></narrower></Concept></rdf:RDF>"""


@pytest.fixture
def read(tmp_path):
    def run(text, language=None, name="upload"):
        (tmp_path / name).write_bytes(text.encode())
        return read_vocabulary(tmp_path / name, language)

    return run


@pytest.mark.parametrize(
    "text",
    [
        LIGHTROOM_CSV,
        LIGHTROOM_CSV.replace('"', ""),
        LIGHTROOM_CSV.replace("\r", ",seen\r"),
        "Beim Export;b;c;d;\nN;Y;Y;N;What\nY;Y;Y;N;\tCats\n"
        "Y;Y;Y;N;\t\tTiger, Bengal\n;;;;\t\t\t{big cat}",
        "[What]\r\tCats\r\t\tTiger, Bengal\r\t\t\t{big cat}\r",
    ],
)
def test_lightrooms_and_photo_mechanics_lists(read, text):
    assert read(text) == TREE


def test_digikams_export_of_a_branch(read):
    text = "\tPeople\n\t\tSmith; John\n_Digikam_Internal_Tags_\n\tPick Label None\n"
    assert read(text) == [Term("People"), Term("People|Smith; John")]


@pytest.mark.parametrize(
    "text",
    [
        "file,keywords\n0001,tiger\n",
        'Box 4\n"File name", "Description"\n1, tiger',
        "a.JPG,tiger\n",
        "keyword,count\ntiger,3\n",
        "file;keywords\na;tiger",
        LIGHTROOM_CSV + "a.jpg,tiger",
    ],
)
def test_a_table_is_no_vocabulary(read, text):
    with pytest.raises(TagkinError, match=r"upload, line \d"):
        read(text)


def test_skos_labels_and_languages(read, caplog):
    text = f"""{PREFIXES}
    :all a s:ConceptScheme; s:prefLabel "All"@en .
    :cats s:prefLabel "cats"@en-GB, "Katzen"@de; s:narrower :tiger .
    :tiger s:prefLabel "tiger"@en, "Tiger"@de; s:altLabel "big cat"@en, "Großkatze"@de;
        s:hiddenLabel "tigre" .
    :lion xl:prefLabel [xl:literalForm "lion|ess"@en]; s:broader :cats, :elsewhere .
    :old s:prefLabel "old"@en; owl:deprecated true . :bare a s:Concept .
    """
    tiger = Term("cats|tiger", ("big cat", "tigre"))
    assert read(text) == [Term("cats"), Term("cats|lion/ess"), tiger]
    assert "skipped 1 concept" in caplog.text
    assert read(text, "de")[2] == Term("Katzen|Tiger", ("Großkatze", "tigre"))
    assert "another language than 'de' for 1 concept" in caplog.text
    with pytest.raises(TagkinError, match="It has de, en"):
        read(text, "fr")


def test_skos_cycles_several_parents_and_depth(read):
    links = {"a": "y", "x": "y", "y": "x", "self": "self", "top": "", "mid": "top", "z": "mid top"}
    links |= {f"n{at}": f"n{at - 1}" for at in range(2000)}
    text = "".join(
        f':{name} s:prefLabel "{name}"{"".join(f"; s:broader :{p}" for p in parents.split())} .\n'
        for name, parents in links.items()
    )
    keywords = [term.keyword for term in read(PREFIXES + text)]
    assert keywords[2000:] == ["self", "top", "top|mid", "top|z", "y", "y|a", "y|x"]
    assert max(map(len, keywords)) <= 1000


def test_rdf_xml_reads_no_other_file(read, tmp_path):
    assert read(RDF_XML.format('"cats"')) == [Term("cats"), Term("cats|tiger")]
    (other := tmp_path / "other.txt").write_text("cats")
    with pytest.raises(TagkinError, match="cannot be read as RDF/XML"):
        read(RDF_XML.format(f'SYSTEM "{other.as_uri()}"'))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.ttl", PREFIXES + ":a s:prefLabel", "cannot be read as Turtle"),
        ("a.ttl", PREFIXES, "no SKOS concept"),
        ("a.csv", LIGHTROOM_CSV.splitlines()[0], "no keywords"),
        ("a.txt", "sea\n\x1b[32msky", "line 2.*control character"),
        ("a.jsonld", "{}", "RDF/XML or Turtle"),
        ("a.xlsx", "PK\x03\x04", "is a workbook"),
    ],
)
def test_a_bad_file_names_the_cause(read, name, text, cause):
    with pytest.raises(TagkinError, match=cause):
        read(text, name=name)


def test_a_rearranged_lightroom_export_is_refused(tmp_path):
    (path := tmp_path / "keywords.csv").write_text("Animals,N,Y,Y,Y\n\tTiger,N,Y,Y,Y\n")
    with pytest.raises(TagkinError, match="line 1: 'Animals,N,Y,Y,Y' has the options"):
        read_vocabulary(path)
