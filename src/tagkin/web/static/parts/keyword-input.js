// A text field that completes the collection's keywords.

import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { folded, keywordLabel, leaf, number } from "../core/words.js";
import { icon } from "./icons.js";

const MOST_OPTIONS = 7;

async function knownKeywords() {
  const { counts, vocabulary } = await get("keywords");
  const all = new Map([...vocabulary.map((keyword) => [keyword, 0]), ...counts]);
  return [...all].map(entry);
}

const entry = ([keyword, count]) => ({
  keyword,
  count,
  path: folded(keyword),
  leaf: folded(leaf(keyword)),
});

function matching(known, typed) {
  const text = folded(typed.trim());
  const rank = (each) => (each.leaf === text ? 0 : each.leaf.startsWith(text) ? 1 : 2);
  return known
    .filter((each) => text && each.path.includes(text))
    .sort((a, b) => rank(a) - rank(b) || b.count - a.count)
    .slice(0, MOST_OPTIONS);
}

/**
 * Enter gives `onChoose` what was typed, or the option that the arrows have reached. Tab takes the
 * first option. `onEmpty` is for Enter in the empty field.
 */
export function keywordInput({ id, label, iconName = "plus", onChoose, onEmpty }) {
  let known,
    options = [],
    active = -1;
  const list = h("ul.options", {
    id: `${id}-options`,
    role: "listbox",
    "aria-label": "Keywords",
    hidden: true,
  });
  const input = h("input", {
    id,
    role: "combobox",
    placeholder: label,
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 1000,
    "aria-label": label,
    "aria-controls": list.id,
    "aria-expanded": false,
    "aria-autocomplete": "list",
    onfocus: async () => {
      // The last list serves until the fresh one has come.
      const fresh = knownKeywords();
      known ??= fresh;
      await fresh;
      known = fresh;
    },
    oninput: async () => {
      const keywords = await (known ??= knownKeywords());
      show(document.activeElement === input ? matching(keywords, input.value) : []);
    },
    onblur: () => show([]),
    onkeydown,
  });

  function show(found, at = -1) {
    [options, active] = [found, at];
    list.hidden = !options.length;
    input.ariaExpanded = !list.hidden;
    input.setAttribute("aria-activedescendant", active < 0 ? "" : `${list.id}-${active}`);
    fill(list, options.map(option));
  }

  function option({ keyword, count }, index) {
    const onmousedown = (event) => {
      event.preventDefault();
      choose(keyword);
    };
    const attributes = {
      id: `${list.id}-${index}`,
      role: "option",
      "aria-selected": index === active,
    };
    return h(
      "li",
      { ...attributes, onmousedown },
      keywordLabel(keyword),
      h("small", count ? number(count) : ""),
    );
  }

  async function choose(keyword) {
    input.value = "";
    show([]);
    onChoose(keyword);
    const [keywords, added] = [await known, entry([keyword, 0])];
    if (!keywords.some((each) => [each.path, each.leaf].includes(added.path))) keywords.push(added);
  }

  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || event.ctrlKey || event.metaKey) return;
    if (step) show(options, Math.max(-1, Math.min(options.length - 1, active + step)));
    else if (event.key === "Tab" && options.length && !event.shiftKey)
      choose(options[Math.max(0, active)].keyword);
    else if (event.key === "Escape") {
      input.value = "";
      input.blur();
    } else if (event.key !== "Enter") return;
    else if (input.value.trim()) choose(options[active]?.keyword ?? input.value.trim());
    else if (!event.repeat) onEmpty?.();
    event.preventDefault();
  }

  return { input, element: h("div.field.completing", icon(iconName), input, list) };
}
