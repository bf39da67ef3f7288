// The values of keywords or of a fact, each with its count, to filter by.

import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { changed } from "../../core/router.js";
import { folded, keywordLabel, number } from "../../core/words.js";
import { ask } from "../../parts/dialog.js";
import { entry } from "./entry.js";
import { valueLabel } from "./filters.js";
import { walk } from "./walking.js";

const MOST_LISTED = 200;

/** What `entry` needs. */
export function valueLine(library, name, [value, count]) {
  const [parameter, filter] = name === "keyword" ? [name, value] : ["fact", `${name}=${value}`];
  const chosen = library.params.getAll(parameter).find((each) => folded(each) === folded(filter));
  return {
    key: `${name}:${value}`,
    label: name === "keyword" ? keywordLabel(value) : valueLabel(name, value),
    title: value,
    count,
    isChosen: chosen !== undefined,
    onclick: () => library.refine(library.toggled(parameter, chosen ?? filter)),
  };
}

export async function chooseAmongAll(library, name, title) {
  const { values, distinct } = await get(
    "library/counts",
    changed(library.params, { name }),
    library.signal,
  );
  const list = h("ul", {
    onkeydown: walk,
    onclick: ({ target }) => target.closest("button") && list.closest("dialog").close(),
  });
  const rest = h("p.note", { role: "status" });
  const input = h("input.wide", {
    placeholder: "Find one",
    "aria-label": "Find one",
    autofocus: true,
    oninput: draw,
    onkeydown: (event) => {
      if (!["Enter", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      const first = list.querySelector("button");
      if (event.key === "Enter") first?.click();
      else first?.focus();
    },
  });

  function draw() {
    const typed = folded(input.value.trim());
    const found = values.filter(([value]) => folded(value).includes(typed));
    const lines = found.slice(0, MOST_LISTED).map((value) => valueLine(library, name, value));
    fill(
      list,
      lines.map((line) => h("li", entry(line))),
    );
    const unlisted = (typed ? found.length : distinct) - lines.length;
    fill(
      rest,
      unlisted > 0
        ? `Type to find the other ${number(unlisted)}.`
        : !found.length && "None has that.",
    );
  }

  draw();
  await ask(title, h("div.all-values", input, list, rest));
}
