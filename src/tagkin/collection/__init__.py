"""`Collection`: every verb of tagkin on one catalog. Each verb only delegates."""

from tagkin.collection.browsing import Browsing
from tagkin.collection.deciding import Deciding
from tagkin.collection.folders import Folders
from tagkin.collection.indexing import Indexing
from tagkin.collection.searching import Searching
from tagkin.collection.suggesting import Suggesting
from tagkin.collection.vocabulary import Words
from tagkin.collection.writing import Writing


class Collection(Indexing, Folders, Browsing, Deciding, Writing, Suggesting, Words, Searching):
    """The photos of one catalog. It can be shared between threads."""
