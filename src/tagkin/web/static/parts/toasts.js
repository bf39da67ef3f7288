// Short messages. News fades, a caution stays until the next change, and a complaint until it is
// dismissed or its topic is tried again.

import { NO_ANSWER } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { on } from "../core/events.js";
import { inPageWords } from "../core/messages.js";
import { status } from "../core/status.js";
import { baseName } from "../core/words.js";
import { iconButton } from "./buttons.js";
import { icon } from "./icons.js";

const SHOWN_FOR = 6000;

const [news, cautions] = [h("div"), h("div")];
const complaints = h("div", { role: "alert" });
export const toasts = h(
  "section.toasts",
  { "aria-label": "Messages" },
  complaints,
  h("div", { role: "status" }, cautions, news),
);

let timer;

function offered(offer, dismiss) {
  const onclick = () => {
    dismiss();
    return offer.run();
  };
  return offer && h("button.link", { onclick }, offer.label);
}

function fadeLater() {
  clearTimeout(timer);
  timer = setTimeout(
    () => (news.matches(":hover, :focus-within") ? fadeLater() : dismissNews()),
    SHOWN_FOR,
  );
}

export const dismissNews = () => fill(news);
export const dismissCaution = () => fill(cautions);

/** `offer` is a button's `{ label, run }`. */
export function tell(message, offer) {
  fill(news, h("div.toast", icon("check"), h("p", message), offered(offer, dismissNews)));
  fadeLater();
}

/** Names files from their indexed folder down, as the lists do. */
function withShortPaths(text) {
  return status.folders.reduce(
    (rest, folder) => rest.replaceAll(folder, () => baseName(folder) || folder),
    text,
  );
}

/** For work that ended with reservations, which are the server's `remarks`. */
export function caution(message, remarks) {
  const lines = remarks.map((remark) => h("li", withShortPaths(inPageWords(remark))));
  fill(
    cautions,
    h(
      "div.toast.caution",
      icon("warning"),
      h("p", message),
      iconButton("close", "Dismiss", dismissCaution),
      h("ul", { tabindex: 0, "aria-label": "Reasons" }, lines),
    ),
  );
}

/** Takes away the complaints that have this topic, or say just this. */
export function withdraw(subject) {
  for (const toast of [...complaints.children])
    if (Object.values(toast.dataset).includes(subject)) toast.remove();
}

export function complain(message, offer, topic) {
  const dismiss = () => toast.remove();
  const toast = h(
    "div.toast.complaint",
    { "data-message": message, "data-topic": topic },
    icon("warning"),
    h("p", inPageWords(message)),
    offered(offer, dismiss),
    iconButton("close", "Dismiss", dismiss),
  );
  withdraw(message);
  complaints.append(toast);
}

on("reconnected", () => withdraw(NO_ANSWER));
