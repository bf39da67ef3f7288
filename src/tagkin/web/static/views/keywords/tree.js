// The keywords as a tree with counts. Branches are drawn when they open.

import { fill, h } from "../../core/dom.js";
import { folded, isWithin, number } from "../../core/words.js";
import { icon } from "../../parts/icons.js";

const AT_A_TIME = 200;

const isSame = (path, keyword) => path.toLowerCase() === keyword?.toLowerCase();

function grow(counts) {
  const root = { children: new Map() };
  for (const [keyword, count] of counts) {
    let node = root;
    for (const name of keyword.split("|")) {
      const key = name.toLowerCase();
      const path = node.path ? `${node.path}|${name}` : name;
      if (!node.children.has(key))
        node.children.set(key, { name, path, count: 0, uses: 0, children: new Map() });
      node = node.children.get(key);
      node.uses += count;
    }
    node.count += count;
  }
  return root;
}

const alphabet = new Intl.Collator();
const ORDERS = {
  "A to Z": (a, b) => alphabet.compare(a.name, b.name),
  "Most used": (a, b) => b.uses - a.uses,
};

export function keywordTree(known, chosen, onChoose) {
  const opened = new Set();
  const filter = h("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter keywords",
    oninput: draw,
  });
  const order = h(
    "select",
    { "aria-label": "Order", onchange: draw },
    Object.keys(ORDERS).map((name) => h("option", name)),
  );
  const body = h("div.tree", { onkeydown: move, onfocusin: ({ target }) => makeTabStop(target) });
  const names = () => [...body.querySelectorAll(".term-name, .link")];
  const current = () => body.querySelector("[tabindex='0']");

  // Tab passes the tree in one step, and the arrow keys move within it.
  function makeTabStop(button) {
    if (!button?.matches(".term-name, .link")) return;
    current()?.setAttribute("tabindex", -1);
    button.tabIndex = 0;
  }

  function move(event) {
    const all = names();
    const at = all.indexOf(current());
    const item = all[at]?.closest("li");
    const opener = item?.querySelector(":scope > div > .opener");
    const isOpen = opener?.ariaExpanded === "true";
    const parent = item?.parentElement.closest("li")?.querySelector(".term-name");
    const action = {
      ArrowDown: () => all[at + 1]?.focus(),
      ArrowUp: () => all[at - 1]?.focus(),
      Home: () => all[0].focus(),
      End: () => all.at(-1).focus(),
      ArrowRight: () => (isOpen ? all[at + 1].focus() : opener?.click()),
      ArrowLeft: () => (isOpen ? opener.click() : parent?.focus()),
    }[event.key];
    if (!action || event.altKey) return;
    event.preventDefault();
    action();
  }

  function branch(parent, isAllOpen) {
    const rest = [...parent.children.values()].sort(ORDERS[order.value]);
    const more = h("li", h("button.link", { tabindex: -1, onclick: addSome }, "Show more"));
    const list = h("ul", more);
    function addSome() {
      const toChosen = rest.findIndex((node) => chosen && isWithin(chosen, node.path));
      const items = rest
        .splice(0, more.isConnected ? AT_A_TIME : toChosen + AT_A_TIME + 1)
        .map((node) => item(node, isAllOpen));
      more.before(...items);
      if (more.isConnected) items[0].querySelector(".term-name").focus();
      if (!rest.length) more.remove();
    }
    addSome();
    return list;
  }

  function item(node, isAllOpen) {
    const opener =
      node.children.size > 0 &&
      h(
        "button.opener",
        {
          "aria-label": `Narrower terms of ${node.name}`,
          "aria-expanded": false,
          tabindex: -1,
          onclick: toggle,
        },
        icon("right"),
      );
    const isBarred = known.never_suggested.some((barred) => isWithin(node.path, barred));
    const barLabel = "Never suggested";
    const name = h(
      "button.term-name",
      {
        tabindex: -1,
        "data-key": node.path,
        "aria-current": isSame(node.path, chosen),
        onclick: () => onChoose(node.path),
      },
      h("bdi", node.name),
      isBarred &&
        h("span.barred", { role: "img", "aria-label": barLabel, title: barLabel }, icon("barred")),
      h("small", node.count || !opener ? number(node.count) : ""),
    );
    const element = h("li", h("div", opener, name));
    function toggle() {
      const narrower = element.querySelector("ul");
      opener.ariaExpanded = !narrower;
      opened[narrower ? "delete" : "add"](node.path);
      if (narrower?.contains(current())) makeTabStop(name);
      if (narrower) narrower.remove();
      else element.append(branch(node, isAllOpen));
    }
    const leadsToChosen = chosen && isWithin(chosen, node.path) && !isSame(node.path, chosen);
    if (opener && (isAllOpen || leadsToChosen || opened.has(node.path))) toggle();
    return element;
  }

  function draw() {
    const all = [...known.counts, ...known.vocabulary.map((keyword) => [keyword, 0])];
    const text = folded(filter.value.trim());
    const shown = text ? all.filter(([keyword]) => folded(keyword).includes(text)) : all;
    const none = h("p.note", all.length ? "No keyword has that." : "No keywords yet.");
    fill(
      body,
      shown.length ? branch(grow(shown), Boolean(text) && shown.length <= AT_A_TIME) : none,
    );
    mark(chosen);
  }

  function mark(keyword) {
    chosen = keyword;
    for (const name of body.querySelectorAll(".term-name"))
      name.ariaCurrent = isSame(name.dataset.key, keyword);
    makeTabStop(body.querySelector("[aria-current=true]") ?? current() ?? names()[0]);
  }

  function update(now) {
    known = now;
    draw();
  }

  draw();
  requestAnimationFrame(() =>
    body.querySelector("[aria-current=true]")?.scrollIntoView({ block: "center" }),
  );
  return {
    mark,
    update,
    current,
    element: [h("div.tree-tools", h("div.field", icon("search"), filter), order), body],
  };
}
