// The rail of views, with what is waiting in each.

import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { debounced, on } from "../core/events.js";
import { href, viewTitle } from "../core/router.js";
import { isIndexing, status } from "../core/status.js";
import { indexAgain } from "./activity.js";
import { iconButton } from "./buttons.js";
import { showHelp } from "./help.js";
import { icon } from "./icons.js";
import { themeButton } from "./theme.js";

const ICONS = {
  search: "photo",
  review: "edit",
  bulk: "bulk",
  keywords: "tag",
  changes: "write",
  history: "history",
};

const short = (count) => (count ? count.toLocaleString("en", { notation: "compact" }) : "");

export function navigation() {
  const badges = { review: h("span.badge"), changes: h("span.badge") };
  const links = Object.entries(ICONS).map(([view, name]) =>
    h(
      "a",
      { href: href(view), "data-view": view },
      h("span.pill", icon(name)),
      h("span", viewTitle(view)),
      badges[view],
    ),
  );
  const rescan = iconButton("refresh", "Look for new photos", indexAgain);

  const countChanges = debounced(async () => {
    if (!status.unreachable)
      fill(badges.changes, short((await get("changes", { limit: 0 })).total));
  }, 1000);
  countChanges();
  on("changed", countChanges);
  on("indexed", countChanges);
  on("status", () => {
    fill(badges.review, short(status.untagged));
    rescan.disabled = isIndexing();
  });
  on("routed", (view) => {
    for (const link of links) link.ariaCurrent = link.dataset.view === view ? "page" : null;
  });

  return h(
    "nav.rail",
    { "aria-label": "Views" },
    h("img.logo", { src: new URL("../icon.svg", import.meta.url), alt: "tagkin" }),
    links,
    h("div.tools", rescan, themeButton(), iconButton("keyboard", "Keyboard help", showHelp)),
  );
}
