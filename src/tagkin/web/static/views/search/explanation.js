// How the words were read, and the other ways to read them.

import { busy, h } from "../../core/dom.js";
import { inPageWords } from "../../core/messages.js";
import { folded } from "../../core/words.js";
import { icon } from "../../parts/icons.js";
import { downloadLexicon } from "../../parts/lexicon-adding.js";
import { blameOf, partsOf } from "./filters.js";

const MOST_OPTIONS = 3;
const HOW = { guessed: "a guess: ", related: "related: " };

/** A menu for one parameter; `choices` maps each value to its label. */
export function menu(name, label, choices, library) {
  const asked = library.params.get(name);
  return h(
    "select",
    {
      id: name,
      value: Object.hasOwn(choices, asked) ? asked : "",
      "aria-label": label,
      onchange: ({ target }) => library.refine({ [name]: target.value }),
    },
    Object.entries(choices).map(([value, text]) => h("option", { value }, text)),
  );
}

function terms(found) {
  // A phrase that became several words has a term for each.
  return [...Map.groupBy(found.terms, (term) => term.source)].map(([source, same]) => {
    const options = same.flatMap(({ options, kinds }) =>
      options.slice(0, MOST_OPTIONS).map(([text], at) => ({ text, kind: kinds[at] })),
    );
    const others = options.filter(({ text }) => folded(text) !== folded(source));
    if (!others.length) return null;
    const groups = [...Map.groupBy(others, ({ kind }) => HOW[kind] ?? "")].map(
      ([how, some], at) => [at > 0 && "; ", how, h("b", some.map(({ text }) => text).join(", "))],
    );
    return h("span.term", h("bdi", source), " → ", groups);
  });
}

function advice(library) {
  const { found, languages } = library.listing;
  const download = async () => (await downloadLexicon(found.lexicon)) && library.load();
  const title = "From the internet. Nothing about your photos is sent.";
  const label = `Download the ${languages[found.lexicon]} wordnet`;
  return h(
    "p.advice",
    h("span", inPageWords(found.advice)),
    found.lexicon &&
      h("button", { id: "get-lexicon", title, onclick: busy(download) }, icon("download"), label),
  );
}

export function explanation(library) {
  const { found, languages, ids } = library.listing;
  const offer = (text, changes) =>
    h("button.link", { onclick: () => library.refine(changes) }, text);
  const otherParts = partsOf(library)
    .filter(({ other }) => other)
    .map(({ value, other }) => offer(`Read ${value} as ${other.label}`, { q: other.query }));
  const readings = found.readings.map(({ language, name, english }) =>
    offer(`Read as ${name}${english ? `: “${english}”` : ""}`, { lang: language }),
  );
  const isChosen = library.params.has("lang");
  const detected = !isChosen && found.language_name;
  const byName = Object.entries(languages).sort((a, b) => a[1].localeCompare(b[1]));
  const choices = {
    "": detected ? `Read as ${detected}` : "Any language",
    ...Object.fromEntries(byName),
  };
  const blame = blameOf(library);
  return [
    (found.terms.length > 0 || isChosen) && menu("lang", "Language of the words", choices, library),
    found.terms.length > 1 && found.english && h("span", `“${found.english}”`),
    terms(found),
    found.text_only.length > 0 &&
      h("span", `Looked for in text only: ${found.text_only.join(", ")}`),
    readings,
    otherParts,
    // With no photos, this stands in their place.
    ids.length > 0 && blame.filters.length > 0 && h("p.advice", blame.text),
    (found.advice || found.lexicon) && advice(library),
  ];
}
