// Copying and pasting keywords, also to and from other programs.

import { isTextField } from "../../core/focus.js";
import { recall, store } from "../../core/stored.js";
import { counted } from "../../core/words.js";
import { formatKeywords, parseKeywords } from "../../parts/keyword-text.js";
import { complain, tell } from "../../parts/toasts.js";

// More is no list of keywords, but some other text that was left on the clipboard.
const MOST_PASTED = 500;

/**
 * While `isActive()`, Ctrl+C takes `keywords()`, if known, and Ctrl+V gives a list to `add`. Returns
 * the same for buttons, which paste what was copied here: a page may not read the clipboard unasked.
 */
export function keywordClipboard({ keywords, add, isKnown, isActive = () => true, signal }) {
  const isMeant = (event) =>
    isActive() && !isTextField(document.activeElement) && !document.querySelector("dialog[open]") && !event.defaultPrevented;
  let isByButton = false;

  function oncopy(event) {
    if (!isByButton && !(isMeant(event) && getSelection().isCollapsed)) return;
    event.preventDefault();
    const list = keywords();
    if (!list) return tell("Not copied: the keywords are still being read");
    if (!list.length) return tell("There are no keywords to copy");
    event.clipboardData.setData("text/plain", formatKeywords(list));
    store("copied", list);
    tell(`Copied ${counted(list.length, "keyword")}`);
  }

  function onpaste(event) {
    if (!isMeant(event) || event.clipboardData.files.length) return;
    event.preventDefault();
    const list = parseKeywords(event.clipboardData.getData("text/plain"), isKnown);
    if (!list.length) tell("The clipboard has no keywords");
    else if (list.length <= MOST_PASTED) add(list);
    else complain(`Nothing was pasted: at most ${MOST_PASTED} keywords can be, at once.`);
  }

  document.addEventListener("copy", oncopy, { signal });
  document.addEventListener("paste", onpaste, { signal });
  return {
    copy() {
      // Unlike navigator.clipboard, this also works where the page is reached by plain HTTP.
      isByButton = true;
      document.execCommand("copy");
      isByButton = false;
    },
    paste: () =>
      recall("copied").length ? add(recall("copied")) : tell("Copy a photo's keywords first"),
  };
}
