"""A name that is rejected is not delivered in the fields for people either."""

import pytest

from tagkin.photos.metadata import xmp
from tagkin.writing import preparing
from tests.metadata_samples import packet

PEOPLE = f"""
<e:PersonInImage xmlns:e="{xmp.IPTC_EXTENSION[1:-1]}">
 <rdf:Bag><rdf:li>Ilsa</rdf:li><rdf:li>Tomas</rdf:li></rdf:Bag></e:PersonInImage>
<m:Regions xmlns:m="http://www.metadataworkinggroup.com/schemas/regions/" rdf:parseType="Resource">
 <m:RegionList><rdf:Bag>
  <rdf:li rdf:parseType="Resource"><m:Name>Ilsa</m:Name><m:Type>Face</m:Type></rdf:li>
  <rdf:li><rdf:Description m:Name="Tomas" m:Type="Face"/></rdf:li>
 </rdf:Bag></m:RegionList></m:Regions>
<p:RegionInfo xmlns:p="http://ns.microsoft.com/photo/1.2/" rdf:parseType="Resource"
  xmlns:i="http://ns.microsoft.com/photo/1.2/t/RegionInfo#"
  xmlns:r="http://ns.microsoft.com/photo/1.2/t/Region#">
 <i:Regions><rdf:Bag><rdf:li r:PersonDisplayName="ILSA" r:Rectangle="0.1, 0.2, 0.3, 0.4"/>
 </rdf:Bag></i:Regions></p:RegionInfo>"""


@pytest.fixture
def photo(collection, make_photo):
    path = make_photo("a.jpg", xmp=packet(PEOPLE, subject=["Ilsa", "garden"]))
    collection.index(path.parent, descriptors=[])
    return path


def test_it_leaves_people_and_faces_and_all_else_stays(collection, photo):
    original = photo.read_bytes()
    collection.reject(photo, ["Ilsa", "Tomas"])  # The second was no keyword, only a suggestion.
    (change,) = collection.write(embed=True).changes
    assert (change.outcome, change.notes) == ("written", ())
    written = photo.read_bytes()
    assert b"ilsa" not in written.lower() and b"0.1, 0.2, 0.3, 0.4" in written
    assert written.count(b"Tomas") == written.count(b"Face") == 2
    collection.undo()
    assert photo.read_bytes() == original


def test_a_renamed_keyword_leaves_them_alone_and_says_so(collection, photo):
    collection.rename_keyword("Ilsa", "Ilsa Varnhold")
    assert collection.write(embed=True).changes[0].notes == (preparing.STILL_NAMED,)
    assert collection.photo(photo).facts["person"][0] == "Ilsa"
