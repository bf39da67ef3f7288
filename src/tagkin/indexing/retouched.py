"""Keeping decisions when a file is saved again with other pixels."""

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.descriptors.registry import DEFAULT
from tagkin.indexing.report import IndexReport

SAME_SUBJECT = 0.8
"""The SigLIP cosine above which a new picture at an old path counts as an edit of the old one."""


def inherit_decisions(catalog: Catalog, report: IndexReport) -> None:
    """Pass decisions on to each new picture at a known path, unless it shows something else."""
    with catalog.transaction():
        store = catalog.vectors(DEFAULT)
        for photo, earlier in catalog.photos.take_replacements():
            originals = catalog.photos.get([earlier])
            is_gone = any(not original.present for original in originals)
            if store and store.present[[photo, earlier]].all():
                new, old = store.matrix[[photo, earlier]].astype(np.float32)
                is_edit = new @ old >= SAME_SUBJECT
            else:
                # With nothing to compare, an original that lives on elsewhere was only moved away.
                is_edit = is_gone
            if is_edit:
                catalog.decisions.inherit(photo, earlier)
            elif is_gone and (keywords := originals[0].keywords):
                report.warn(
                    originals[0].file,
                    "this is another picture now. The catalog keeps the earlier one's keywords "
                    f"({', '.join(keywords)}) for when that turns up.",
                )
