// The button on a tile that opens or closes its burst or its copies.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { copiesCount, number } from "../core/words.js";
import { icon } from "./icons.js";

function button(isOpen, count, text, advice, onclick) {
  return h(
    "button.unstack",
    { onclick, title: advice, "aria-label": `${text}. ${advice}`, "aria-expanded": isOpen },
    icon(isOpen ? "left" : "stack"),
    h("span.long", text),
    h("span.brief", count),
  );
}

/** `rearrange(change, top)` makes a change to `stacks`, and keeps the photo `top` in its place. */
export function stackButton({ id, copies }, stacks, rearrange) {
  const [burst, original] = [stacks.bursts.get(id), stacks.originals.get(id)];
  if (original || stacks.areCopiesOpen(id)) {
    const top = original ?? id;
    const close = () => rearrange(() => stacks.showCopies(top, null), top);
    return button(true, "", original ? "Copy" : copiesCount(copies), "Hide the copies.", close);
  }
  if (burst && (burst.first === id || !copies)) {
    const toggle = () => rearrange(() => stacks.toggleBurst(burst), burst.first);
    if (burst.isOpen) return button(true, "", "Burst", "Close the burst.", toggle);
    const count = number(burst.count);
    const advice = "Open it to select single photos. Closed, it is selected whole.";
    return button(false, count, `Burst of ${count}`, advice, toggle);
  }
  async function open() {
    const ids = (await get(`photos/${id}/copies`)).map((copy) => copy.id);
    rearrange(() => stacks.showCopies(id, ids), id);
  }
  const advice = "Show the copies. Hidden ones are never selected.";
  return copies > 0 && button(false, `+${number(copies)}`, `+${copiesCount(copies)}`, advice, open);
}
