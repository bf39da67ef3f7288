// The tagged photos that speak for a suggestion.

import { fill, h } from "../../core/dom.js";
import { leaf } from "../../core/words.js";
import { thumbnail } from "../../parts/images.js";
import { openViewer } from "../viewer/viewer.js";

export function support() {
  const element = h("div.support");
  let shown;

  function show(row) {
    const key = JSON.stringify([row?.keyword, row?.support]);
    if (key === shown) return;
    shown = key;
    const name = row && h("b", leaf(row.keyword));
    if (!row?.support?.length)
      return fill(element, row?.is_new && h("p", "No photo has ", name, " yet."));
    const photos = row.support.map((photo, index) =>
      h(
        "button",
        { onclick: () => openViewer(row.support, index, { ontag: null }) },
        thumbnail(photo, `Supporting photo ${index + 1}`),
      ),
    );
    fill(element, h("p", "Closest photos with ", name), photos);
  }

  return { element, show };
}
