// Mouse and keyboard are used by turns.

/** A clicked button or menu would keep the focus, and take the next Enter or digit for itself. */
export function keepKeysFree(element) {
  let isByPointer = false;
  element.addEventListener("keydown", () => (isByPointer = false));
  element.addEventListener("mousedown", (event) => {
    isByPointer = true;
    if (event.target.closest("button")) event.preventDefault();
  });
  element.addEventListener("change", ({ target }) => {
    if (isByPointer && target.matches("select")) target.blur();
  });
}

/** What is typed next is not for the photos that this element was about. */
export function releaseKeys(element) {
  if (element.contains(document.activeElement)) document.activeElement.blur();
}
