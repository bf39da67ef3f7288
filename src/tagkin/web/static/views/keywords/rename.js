// Renaming a keyword, with the server's word on what a name would merge with.

import { act } from "../../core/actions.js";
import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { debounced } from "../../core/events.js";
import { leaf, pathName } from "../../core/words.js";
import { ask } from "../../parts/dialog.js";
import { caution } from "../../parts/toasts.js";

const LEVELS = "Write | between levels, as in Animals|tiger. Narrower terms move with it.";

const quoted = (keyword) => `“${pathName(keyword)}”`;

function foreseen(plan) {
  if (plan.merges) return `This merges it with ${quoted(plan.new)}.`;
  if (!plan.alike.length) return LEVELS;
  return `It stays apart from ${plan.alike.map(quoted).join(" and ")}. To merge, write the whole path, as in ${plan.alike[0]}.`;
}

/** Resolves to the new name, or to nothing if the keyword is left as it is. */
export async function rename(keyword) {
  const outcome = h("p.note", { "aria-live": "polite" }, LEVELS);
  const typed = () => input.value.trim();
  async function foresee() {
    const name = typed();
    if (!input.isConnected) return;
    const text = name
      ? await get("keywords/rename", { old: keyword, new: name }).then(
          foreseen,
          (error) => error.message,
        )
      : LEVELS;
    if (name === typed()) fill(outcome, text);
  }
  const input = h("input", {
    value: keyword,
    maxlength: 1000,
    "aria-label": "New name",
    oninput: debounced(foresee, 120),
    onfocus: () => input.select(),
    onkeydown: (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      input.closest("dialog").close("yes");
    },
  });
  const title = `Rename or merge “${leaf(keyword)}”`;
  if (!(await ask(title, [input, outcome], { confirm: "Rename" })) || typed() === keyword) return;
  const done = await act("POST", "keywords/rename", { old: keyword, new: typed() });
  if (done.alike.length)
    caution(`Renamed to ${quoted(done.new)}, and not merged`, [foreseen(done)]);
  return done.new;
}
