// Short messages. News replaces the last and fades; a complaint stays until it is dismissed.

import { fill, h } from "../core/dom.js";
import { withCode } from "../core/words.js";
import { iconButton } from "./buttons.js";
import { icon } from "./icons.js";

const SHOWN_FOR = 6000;

const news = h("div", { role: "status" });
const complaints = h("div", { role: "alert" });
export const toasts = h("section.toasts", { "aria-label": "Messages" }, complaints, news);

let timer;

function offered(offer, dismiss) {
  const onclick = () => {
    dismiss();
    return offer.run();
  };
  return offer && h("button.link", { onclick }, offer.label);
}

/** `offer` is a button's `{ label, run }`. */
export function tell(message, offer) {
  const dismiss = () => fill(news);
  fill(news, h("div.toast", icon("check"), h("p", message), offered(offer, dismiss)));
  clearTimeout(timer);
  timer = setTimeout(dismiss, SHOWN_FOR);
}

export function complain(message, offer) {
  const dismiss = () => toast.remove();
  const toast = h(
    "div.toast.complaint",
    { "data-message": message },
    icon("warning"),
    h("p", withCode(message)),
    offered(offer, dismiss),
    iconButton("close", "Dismiss", dismiss),
  );
  [...complaints.children].find((other) => other.dataset.message === message)?.remove();
  complaints.append(toast);
}
