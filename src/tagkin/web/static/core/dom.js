// Building elements. Strings always become text, never markup.

// In this order: a held key is no doubled one.
import "./type-ahead.js";
import "./doubles.js";
import { handOver, quietly, successorOf, whenFree } from "./focus.js";

/** The focused control, from when `h` takes it out of the page until `fill` puts it back. */
let lifted = null;

const isAttributes = (value) => value?.constructor === Object;
const present = (children) =>
  children.flat(Infinity).filter((child) => child !== false && (child ?? "") !== "");

/** `h("button.primary", { onclick }, "Save")`; the attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (tag === "button") element.type = "button";
  const { value, ...attributes } = isAttributes(children[0]) ? children.shift() : {};
  for (const [name, setting] of Object.entries(attributes)) {
    if (setting === undefined || setting === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), setting);
    else if (name.startsWith("--")) element.style.setProperty(name, setting);
    else if (typeof setting !== "boolean" || name.startsWith("aria-"))
      element.setAttribute(name, setting);
    else element.toggleAttribute(name, setting);
  }
  const [nodes, focused] = [present(children), document.activeElement];
  if (nodes.some((node) => node.contains?.(focused))) {
    lifted = focused;
    quietly(() => element.append(...nodes));
  } else element.append(...nodes);
  if (value !== undefined) element.value = value;
  return element;
}

/** Makes `nodes` the children, and leaves in place those that are children already. */
function arrange(element, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...element.childNodes]) if (!wanted.has(child)) child.remove();
  let next = element.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else element.insertBefore(node, next);
  }
}

/**
 * Redraws an element's content. The focus, the caret and text that is being typed pass to the
 * control with the same `id`, `data-key` or label. A field that has no successor is left first,
 * as if by the user. While a button in it is down, the redraw waits for the click.
 */
export function fill(element, ...children) {
  const nodes = present(children).map((child) => (child instanceof Node ? child : new Text(child)));
  whenFree(element, nodes, () => {
    const isBack = nodes.some((node) => node.contains(lifted));
    const focused =
      isBack && document.activeElement === document.body ? lifted : document.activeElement;
    const isInside = (isBack && focused === lifted) || (focused !== element && element.contains(focused));
    const successor = isInside && successorOf(focused, nodes);
    if (isBack && element.isConnected) lifted = null;
    if (isInside && !successor) focused.blur();
    quietly(() => arrange(element, nodes));
    if (successor) handOver(focused, successor);
  });
}

/** A form that runs `submit` and stays on the page. */
export function form(selector, submit, ...children) {
  const element = h(selector, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** A click handler that disables its button until the work has ended. */
export function busy(work) {
  return async ({ currentTarget: button }) => {
    const hadFocus = document.activeElement === button;
    button.disabled = true;
    try {
      await work();
    } finally {
      button.disabled = false;
      if (hadFocus && document.activeElement === document.body) button.focus();
    }
  };
}

/** A button that lets the user choose a file. */
export function fileButton(selector, attributes, chosen, ...children) {
  const input = h("input", { type: "file", hidden: true });
  const button = h(selector, { ...attributes, onclick: () => input.click() }, ...children);
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = "";
    if (file) busy(() => chosen(file))({ currentTarget: button });
  });
  return [button, input];
}
