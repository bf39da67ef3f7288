// Puts the page together.

import { undo } from "./core/actions.js";
import { h } from "./core/dom.js";
import { bindKeys } from "./core/keys.js";
import { go, startRouter } from "./core/router.js";
import { activity } from "./parts/activity.js";
import { findings } from "./parts/findings.js";
import { showHelp } from "./parts/help.js";
import { navigation } from "./parts/navigation.js";
import { complain, toasts } from "./parts/toasts.js";
import { bulkView } from "./views/bulk/view.js";
import { changesView } from "./views/changes/view.js";
import { welcomeView } from "./views/folders/welcome.js";
import { historyView } from "./views/history/view.js";
import { keywordsView } from "./views/keywords/view.js";
import { reviewView } from "./views/review/view.js";
import { searchView } from "./views/search/view.js";
import { reopenViewer } from "./views/viewer/viewer.js";

const views = {
  search: searchView,
  review: reviewView,
  bulk: bulkView,
  keywords: keywordsView,
  changes: changesView,
  history: historyView,
};

// Whatever a view does not handle itself is shown to the user here.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name !== "AbortError") complain(event.reason?.message ?? "Something failed.");
  if (["AbortError", "ApiError"].includes(event.reason?.name)) event.preventDefault();
});

// A browser would leave the page to show a file that is dropped on it.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}

const main = h("main", { tabindex: -1 });
document.body.append(navigation(), h("div.workspace", activity(), findings(), main), toasts);

bindKeys({
  "?": showHelp,
  u: () => undo(),
  "Ctrl+z": () => undo(),
  "/": () => (document.getElementById("query") ? focusQuery() : go("search").then(focusQuery)),
});

function focusQuery() {
  document.getElementById("query")?.focus();
  document.getElementById("query")?.select();
}

startRouter(main, views, { welcome: welcomeView, reopen: reopenViewer });
