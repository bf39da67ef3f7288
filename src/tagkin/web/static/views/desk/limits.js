// How many keywords there are, against the limits of the agency that the user works for.

import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { counted, number } from "../../core/words.js";

/** `show({ fewest, most, title, caption })` takes the fewest and most keywords of any photo. */
export function limits(signal) {
  let agencies = [],
    shown;
  const text = h("p");
  const menu = h(
    "select",
    {
      "aria-label": "Agency",
      onchange: () => {
        localStorage.setItem("agency", menu.value);
        draw();
      },
    },
    h("option", { value: "" }, "No agency"),
  );
  const part = (isBroken, ...words) => h(isBroken ? "span.broken" : "span", words);

  function draw() {
    if (!shown) return;
    const { fewest, most, title, caption } = shown;
    const count = `${fewest < most ? `${number(fewest)} to ` : ""}${counted(most, "keyword")}`;
    const agency = agencies.find(({ key }) => key === menu.value);
    if (!agency) return fill(text, count);
    const [under, over] = [agency.fewest_keywords - fewest, most - agency.most_keywords];
    const miss = over > 0 ? `${over} too many` : under > 0 && `${under} too few`;
    const verdict = miss && (fewest < most ? `up to ${miss}` : miss);
    const { length } = [...(agency.prefers_title ? title || caption : caption || title)];
    fill(
      text,
      part(verdict, `${count}, ${verdict || `at most ${agency.most_keywords}`}`),
      length > 0 &&
        part(length > agency.longest_text, `${agency.text} ${length}/${agency.longest_text}`),
    );
  }

  get("exports/agencies", {}, signal).then((found) => {
    agencies = found;
    const chosen = localStorage.getItem("agency");
    for (const { key, name } of found) menu.add(new Option(name, key, false, key === chosen));
    draw();
  });

  function show(counts) {
    shown = counts;
    draw();
  }

  return { element: h("div.limits", text, menu), show };
}
