// Light or dark: as the system has it, unless the user has chosen the other.

import { iconButton } from "./buttons.js";

const { dataset } = document.documentElement;

export function themeButton() {
  dataset.theme = localStorage.getItem("theme") ?? "";
  return iconButton("theme", "Light or dark", () => {
    const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
    dataset.theme = dataset.theme === other ? "" : other;
    localStorage.setItem("theme", dataset.theme);
  });
}
