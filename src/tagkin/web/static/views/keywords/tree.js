// The keywords as a tree with counts. Branches are drawn when they open.

import { fill, h } from "../../core/dom.js";
import { folded, number } from "../../core/words.js";
import { icon } from "../../parts/icons.js";

const AT_A_TIME = 400;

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

const ORDERS = {
  "A to Z": (a, b) => a.name.localeCompare(b.name),
  "Most used": (a, b) => b.uses - a.uses,
};

export function keywordTree({ counts, vocabulary }, chosen, onChoose) {
  const all = [...counts, ...vocabulary.map((keyword) => [keyword, 0])];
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
  const body = h("div.tree");

  function branch(parent, isAllOpen) {
    const rest = [...parent.children.values()].sort(ORDERS[order.value]);
    const more = h("li", h("button.link", { onclick: addSome }, "Show more"));
    const list = h("ul", more);
    function addSome() {
      more.before(...rest.splice(0, AT_A_TIME).map((node) => item(node, isAllOpen)));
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
        { "aria-label": `Narrower terms of ${node.name}`, "aria-expanded": false, onclick: toggle },
        icon("right"),
      );
    const name = h(
      "button.term-name",
      {
        "data-path": node.path,
        "aria-current": isSame(node.path, chosen),
        onclick: () => onChoose(node.path),
      },
      h("bdi", node.name),
      h("small", node.count || !opener ? number(node.count) : ""),
    );
    const element = h("li", h("div", opener, name));
    function toggle() {
      const narrower = element.querySelector("ul");
      opener.ariaExpanded = !narrower;
      if (narrower) narrower.remove();
      else element.append(branch(node, isAllOpen));
    }
    if (opener && (isAllOpen || chosen?.toLowerCase().startsWith(`${node.path.toLowerCase()}|`)))
      toggle();
    return element;
  }

  function draw() {
    const text = folded(filter.value.trim());
    const shown = text ? all.filter(([keyword]) => folded(keyword).includes(text)) : all;
    const none = h("p.note", all.length ? "No keyword has that." : "No keywords yet.");
    fill(
      body,
      shown.length ? branch(grow(shown), Boolean(text) && shown.length <= AT_A_TIME) : none,
    );
  }

  function mark(keyword) {
    chosen = keyword;
    for (const name of body.querySelectorAll(".term-name"))
      name.ariaCurrent = isSame(name.dataset.path, keyword);
  }

  draw();
  requestAnimationFrame(() =>
    body.querySelector("[aria-current=true]")?.scrollIntoView({ block: "center" }),
  );
  return {
    mark,
    element: [h("div.tree-tools", h("div.field", icon("search"), filter), order), body],
  };
}
