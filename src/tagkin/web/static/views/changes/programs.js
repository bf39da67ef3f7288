// Which other programs should see what is written. Asked once, and then folded away.

import { act } from "../../core/actions.js";
import { busy, h } from "../../core/dom.js";

export function programChoice({ known, chosen }, onChoosing) {
  const boxes = known.map(({ name }) =>
    h("input", { type: "checkbox", value: name, checked: Boolean(chosen?.includes(name)) }),
  );
  const labels = known.filter(({ name }) => chosen?.includes(name)).map(({ label }) => label);
  async function remember() {
    const programs = boxes.filter((box) => box.checked).map((box) => box.value);
    onChoosing();
    await act("PUT", "programs", { programs });
  }
  return h(
    "details.programs",
    { open: !chosen && matchMedia("(width > 600px) and (height > 500px)").matches },
    h(
      "summary",
      chosen
        ? `Writing for ${labels.join(", ") || "no other program"}`
        : "Which programs should see your keywords?",
    ),
    h(
      "div.buttons",
      known.map(({ label }, index) => h("label.check", boxes[index], label)),
      h("button", { onclick: busy(remember) }, "Remember"),
    ),
  );
}
