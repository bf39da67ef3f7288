"""Keeping the subjects of corel5k/topics out of the fit, so that scoring them means something."""

from tagkin.language.tokens import content_stems

# "Locomotive" is no word of the topic "trains", but asks for the same photos.
_MOSTLY = 0.5


class HeldOut:
    def __init__(self, topics, keywords_by_photo):
        """From the English text of the topics to hold out, and the training photos' keywords."""
        subjects = [content_stems(text) for text in topics]
        told = {name: set(content_stems(" ".join(k))) for name, k in keywords_by_photo.items()}
        self._stems = set().union(*subjects)
        self._photos = [{name for name in told if head in told[name]} for head, *_ in subjects]

    def shares(self, english, relevant=frozenset()):
        """Whether a topic has a word of a held-out one, or mostly asks for photos of its first."""
        return not self._stems.isdisjoint(content_stems(english)) or any(
            len(relevant & photos) > _MOSTLY * len(relevant) for photos in self._photos
        )
