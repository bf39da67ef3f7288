// Modal dialogs.

import { h } from "../core/dom.js";

/** Resolves to whether the user chose `confirm`. Without that label it only informs. */
export function ask(title, content, { confirm, cancel = confirm ? "Cancel" : "Close" } = {}) {
  const dialog = h(
    "dialog",
    { "aria-labelledby": "dialog-title" },
    h("h2", { id: "dialog-title" }, title),
    content,
    h(
      "div.buttons",
      h("button", { onclick: () => dialog.close() }, cancel),
      confirm && h("button.primary", { onclick: () => dialog.close("yes") }, confirm),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
