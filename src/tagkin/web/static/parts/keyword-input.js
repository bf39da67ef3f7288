// A text field that completes keywords.

import { fill, h } from "../core/dom.js";
import { counted, keywordLabel, number } from "../core/words.js";
import { Completer } from "./completer.js";
import { icon } from "./icons.js";
import { formatKeywords, lastStart, parseKeywords, withLevels } from "./keyword-text.js";

/**
 * Enter gives `onChoose` what was typed, or the option that the arrows have reached. Tab takes the
 * first option, and → fills it in to type on. With `onList` in its place, the field takes lists,
 * and Tab without an option enters the text, or the next keyword would be typed into another field.
 * `onEmpty` is for Enter in the empty field. Text that was not entered stays when the field is left.
 */
export function keywordInput({
  id,
  label,
  iconName = "plus",
  completer = new Completer(),
  onChoose,
  onList,
  onEmpty,
  onType,
}) {
  let options = [],
    active = -1;
  const list = h("ul.options", {
    id: `${id}-options`,
    role: "listbox",
    "aria-label": "Completions",
    hidden: true,
    onmousedown: (event) => event.preventDefault(),
  });
  const input = h("input", {
    id,
    role: "combobox",
    placeholder: label,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "enter",
    "aria-label": label,
    "aria-controls": list.id,
    "aria-expanded": false,
    "aria-autocomplete": "list",
    onfocus: async () => {
      await completer.refresh();
      // What Tab would take does not change under the user's finger.
      const found = completions();
      if (!options.length || (active < 0 && found[0]?.keyword === options[0].keyword)) show(found);
    },
    oninput: typed,
    onblur: () => show([]),
    onpaste: onList && paste,
    onkeydown,
  });

  const parse = (text) =>
    onList ? parseKeywords(text, completer.find) : [withLevels(text)].filter(Boolean);
  const start = () => (onList ? lastStart(input.value) : 0);

  function completions() {
    const last = input.value.slice(start());
    const text = withLevels(last) + (/\S\s$/.test(last) ? " " : "");
    return document.activeElement === input ? completer.options(text) : [];
  }

  function typed() {
    show(completions());
    onType?.();
  }

  function set(text) {
    input.value = text;
    typed();
  }

  /** A one-line field would join the lines of a list into one keyword. */
  function paste(event) {
    const text = event.clipboardData.getData("text/plain").trim();
    if (!/[\r\n\t]/.test(text)) return;
    event.preventDefault();
    input.setRangeText(formatKeywords(parse(text)), input.selectionStart, input.selectionEnd, "end");
    typed();
  }

  function show(found, at = -1) {
    [options, active] = [found, at];
    list.hidden = !options.length;
    input.ariaExpanded = !list.hidden;
    input.setAttribute("aria-activedescendant", active < 0 ? "" : `${list.id}-${active}`);
    fill(list, options.map(option));
  }

  function option(each, index) {
    const { keyword, count, set } = each;
    return h(
      "li",
      {
        id: `${list.id}-${index}`,
        role: "option",
        "aria-selected": index === active,
        onclick: () => enter(each),
      },
      keywordLabel(keyword),
      h("small", set ? `set of ${counted(set.length, "keyword")}` : count ? number(count) : ""),
      index === Math.max(0, active) && h("kbd", { "aria-hidden": true }, "Tab"),
    );
  }

  function enter(chosen) {
    const keywords = chosen
      ? [...parse(input.value.slice(0, start())), ...(chosen.set ?? [chosen.keyword])]
      : parse(input.value);
    set("");
    if (!keywords.length) return;
    if (onList) onList(keywords);
    else onChoose(keywords[0]);
  }

  function onkeydown(event) {
    const { key } = event;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    const first = !event.shiftKey && options[Math.max(0, active)];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) show(options, Math.max(-1, Math.min(options.length - 1, active + step)));
    else if (key === "Tab" && first) enter(first);
    else if (key === "Tab" && onList && !event.shiftKey && input.value.trim()) enter();
    else if (key === "ArrowRight" && first && input.selectionStart === input.value.length)
      set(input.value.slice(0, start()) + first.keyword);
    else if (key !== "Enter") return;
    else if (input.value.trim()) enter(options[active]);
    else if (!event.repeat) onEmpty?.();
    event.preventDefault();
  }

  return {
    input,
    set,
    /** The keywords that are typed and not entered. */
    pending: () => parse(input.value),
    element: h("div.field.completing", icon(iconName), input, list),
  };
}
