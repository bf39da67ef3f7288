"""The order in which photos are encoded, so that a collection is of use long before the end."""

import numpy as np

from tagkin.batches import batched
from tagkin.catalog.catalog import Catalog
from tagkin.catalog.vectors_shoots import Shoots
from tagkin.photos.dates import MOST_AT_ONE_TIME, seconds

# Not fitted. A long shoot is cut into pieces, as one photo says little of a whole wedding.
_PAUSE_BETWEEN_SHOOTS, _PHOTOS_A_SHOOT = 3600, 30


def find_shoots(catalog: Catalog, ids: np.ndarray) -> Shoots:
    """Runs of photos in one folder. A photo with no time of its own is a shoot by itself."""
    rows = (
        (photo, folder, seconds(taken))
        for part in batched(ids.tolist(), 50_000)
        for photo, folder, taken, _ in catalog.photos.context(part)
    )
    line = np.fromiter(rows, [("id", "i8"), ("folder", "i8"), ("time", "f8")])
    line = line[np.lexsort((line["time"], line["folder"]))]
    pauses = np.diff(line["time"], prepend=np.nan)
    pauses[np.diff(line["folder"], prepend=0) != 0] = np.nan
    moments = np.cumsum(pauses != 0) - 1
    is_crowded = (np.bincount(moments) > MOST_AT_ONE_TIME)[moments]
    starts = ~(pauses < _PAUSE_BETWEEN_SHOOTS) | is_crowded | np.roll(is_crowded, 1)
    places = np.arange(len(line))
    starts = (places - np.maximum.accumulate(places * starts)) % _PHOTOS_A_SHOOT == 0
    numbers = np.cumsum(starts) - 1
    since = np.nan_to_num(line["time"] - line["time"][starts][numbers])
    return Shoots(line["id"].copy(), numbers, since.astype(np.float32))


def telling_order(shoots: Shoots) -> np.ndarray:
    """A photo is worth more the longer the pause before it, and the more photos follow it before
    a longer one. So shoots come before their bursts, and bursts before their other frames."""
    pauses = np.diff(shoots.seconds, prepend=0)
    pauses[np.diff(shoots.numbers, prepend=-1) != 0] = _PAUSE_BETWEEN_SHOOTS
    following = np.pad(pauses, (0, _PHOTOS_A_SHOOT), constant_values=_PAUSE_BETWEEN_SHOOTS)
    led, is_open = np.zeros(len(pauses)), np.ones(len(pauses), bool)
    for step in range(1, _PHOTOS_A_SHOOT + 1):
        led += is_open
        is_open &= following[step : step + len(pauses)] < pauses
    # Ties are spread over the collection.
    ties = np.random.default_rng(0).random(len(pauses))
    return shoots.ids[np.lexsort((ties, -led * np.log1p(pauses)))]
