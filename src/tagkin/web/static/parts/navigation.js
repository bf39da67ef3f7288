// The rail of views, with what is waiting in each.

import { fill, h } from "../core/dom.js";
import { on } from "../core/events.js";
import { href, viewTitle } from "../core/router.js";
import { isIndexing, status } from "../core/status.js";
import { openFolders } from "../views/folders/dialog.js";
import { watchWaiting } from "../views/changes/waiting.js";
import { indexAgain } from "./activity.js";
import { showHelp } from "./help.js";
import { icon } from "./icons.js";
import { switchTheme } from "./theme.js";

const ICONS = {
  search: "photo",
  review: "edit",
  bulk: "bulk",
  keywords: "tag",
  changes: "write",
  history: "history",
};

const short = (count) => (count ? count.toLocaleString("en", { notation: "compact" }) : "");

/** Round buttons in a tall rail, and a menu under "More" where there is no room for them. */
function tools() {
  const tool = (name, label, work) => {
    const onclick = () => {
      menu.hidePopover();
      return work();
    };
    return h("button.quiet", { title: label, onclick }, icon(name), h("span", label));
  };
  const menu = h(
    "div.tools",
    { id: "tools", popover: "auto" },
    tool("folder", "Folders", openFolders),
    tool("refresh", "Look for new photos", indexAgain),
    tool("theme", "Light or dark", switchTheme),
    tool("keyboard", "Keyboard help", showHelp),
  );
  const more = h("button.more", { popovertarget: "tools" }, h("span.pill", icon("more")), h("span.label", "More"));
  return [more, menu];
}

export function navigation() {
  const badges = { review: h("span.badge"), changes: h("span.badge") };
  const links = Object.entries(ICONS).map(([view, name]) =>
    h(
      "a",
      { href: href(view), "data-view": view },
      h("span.pill", icon(name)),
      h("span.label", viewTitle(view)),
      badges[view],
    ),
  );

  watchWaiting((count, isAtLeast) => fill(badges.changes, short(count), count > 0 && isAtLeast && "+"));
  on("status", () => fill(badges.review, short(status.untagged)));
  on("routed", (view) => {
    for (const link of links) link.ariaCurrent = link.dataset.view === view ? "page" : null;
  });

  return h(
    "nav.rail",
    { "aria-label": "Views" },
    h("img.logo", { src: new URL("icon.svg", import.meta.url), alt: "tagkin" }),
    links,
    tools(),
  );
}
