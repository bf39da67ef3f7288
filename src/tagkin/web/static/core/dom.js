// Building elements. Strings always become text, never markup.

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
  element.append(...present(children));
  if (value !== undefined) element.value = value;
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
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
    button.disabled = true;
    try {
      await work();
    } finally {
      button.disabled = false;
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
