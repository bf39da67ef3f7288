"""Keeping decisions when a file is saved again with other pixels."""

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.descriptors.registry import DEFAULT

SAME_SUBJECT = 0.8
"""The SigLIP cosine above which a new picture at an old path counts as an edit of the old one."""


def inherit_decisions(catalog: Catalog) -> None:
    """Pass decisions on to each new picture at a known path, unless it shows something else."""
    with catalog.transaction():
        store = catalog.vectors(DEFAULT)
        for photo, earlier in catalog.photos.take_replacements():
            if store and store.present[[photo, earlier]].all():
                new, old = store.matrix[[photo, earlier]].astype(np.float32)
                is_edit = new @ old >= SAME_SUBJECT
            else:
                # With nothing to compare, an original that lives on elsewhere was only moved away.
                is_edit = not any(original.present for original in catalog.photos.get([earlier]))
            if is_edit:
                catalog.decisions.inherit(photo, earlier)
