// What the user can tell the tagger about a keyword and its narrower terms.

import { act } from "../../core/actions.js";
import { h } from "../../core/dom.js";
import { emit } from "../../core/events.js";
import { isWithin, pathName } from "../../core/words.js";

/** After a failure the controls are drawn again, as the server has them. */
function change(path, body) {
  return act("PUT", path, body).catch((error) => {
    emit("changed");
    throw error;
  });
}

export function barSwitch(keyword, { never_suggested: barred }) {
  const above = barred.find((branch) => isWithin(keyword, branch) && !isWithin(branch, keyword));
  const box = h("input", {
    id: "never-suggest",
    type: "checkbox",
    checked: barred.some((branch) => isWithin(keyword, branch)),
    disabled: Boolean(above),
    onchange: () => change("keywords/suggested", { branch: keyword, suggested: !box.checked }),
  });
  return h(
    "div.rule",
    h("label", box, above ? `Never suggested, as part of ${pathName(above)}` : "Never suggest"),
    h("small", "It stays on its photos, and is suggested for no other."),
  );
}

/** `countsAsName` is undefined while the tagger has not been asked. */
export function nameChoice(keyword, { name_rulings: rulings }, countsAsName) {
  const holding = rulings
    .filter(([branch]) => isWithin(keyword, branch))
    .sort((a, b) => b[0].length - a[0].length);
  const own = holding.find(([branch]) => isWithin(branch, keyword));
  const above = holding.find((ruling) => ruling !== own);
  const usual = above?.[1] ?? (own ? undefined : countsAsName);
  const byDefault = usual === undefined ? "Automatic" : `Automatic: ${usual ? "yes" : "no"}`;
  const menu = h(
    "select",
    {
      id: "is-name",
      value: String(own?.[1] ?? null),
      onchange: () =>
        change("keywords/names", { branch: keyword, is_name: JSON.parse(menu.value) }),
    },
    h("option", { value: "null" }, byDefault),
    h("option", { value: "true" }, "Yes"),
    h("option", { value: "false" }, "No"),
  );
  return h(
    "div.rule",
    h("label", "Is a name", menu),
    h("small", "A name of a person, client or event is suggested only within its own occasion."),
  );
}
