// Every way to give photos keywords but ticking: typing, pasting, sets, and the last photo's.

import { h } from "../../core/dom.js";
import { iconButton } from "../../parts/buttons.js";
import { LikelyCompleter } from "../../parts/completer.js";
import { keywordInput } from "../../parts/keyword-input.js";
import { keywordClipboard } from "./clipboard.js";
import { chooseSet } from "./sets.js";

/** `own()` gives the photos' keywords, all once `isRead()`. `add` takes a list. `repeat` is optional. */
export function adding({ own, isRead, add, repeat, suggestions, texts, onEmpty, onType, signal }) {
  const context = () => ({
    likely: suggestions.list.likely,
    ticked: suggestions.list.ticked,
    had: own(),
    text: Object.values(texts.values()).join(" "),
  });
  const completer = new LikelyCompleter(context);
  completer.refresh();
  const field = keywordInput({
    id: "add",
    label: "Add a keyword",
    completer,
    onList: add,
    onEmpty,
    onType,
  });
  field.input.placeholder = "Add keywords: sky, Animals > tiger";
  const keywords = () => isRead() && own();
  const clipboard = keywordClipboard({ keywords, add, isKnown: completer.find, signal });
  const sets = () => chooseSet(own(), add, completer.sets).then((sets) => (completer.sets = sets));
  const tool = (name, label, key, run) =>
    Object.assign(iconButton(name, label, run), { title: `${label} (${key})` });
  const heading = h(
    "header",
    h("h2", "Keywords"),
    repeat && tool("repeat", "Repeat the previous photo's keywords", "R", repeat),
    tool("copy", "Copy the keywords", "Ctrl C", clipboard.copy),
    tool("paste", "Paste keywords", "Ctrl V", clipboard.paste),
    tool("sets", "Keyword sets", "S", sets),
  );
  const shortcuts = { k: () => field.input.focus(), s: sets, ...(repeat && { r: repeat }) };
  return { ...field, heading, shortcuts };
}
