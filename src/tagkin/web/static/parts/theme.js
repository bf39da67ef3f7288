// Light or dark: as the system has it, unless the user has chosen the other.

const { dataset } = document.documentElement;

const restore = () => (dataset.theme = localStorage.getItem("theme") ?? "");

export function switchTheme() {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme === other ? "" : other);
  restore();
}

restore();
addEventListener("storage", restore); // Another tab has switched.
