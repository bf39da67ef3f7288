// Line icons on a 24-pixel grid.

const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const box = (x, y, width, height) =>
  `M${x + 2} ${y}h${width - 4}q2 0 2 2v${height - 4}q0 2-2 2h${4 - width}q-2 0-2-2v${4 - height}q0-2 2-2z`;

const PATHS = {
  search: `${circle(10.5, 10.5, 6.5)}M15.3 15.3 20 20`,
  photo: `${box(3, 4, 18, 16)}M3 17l5.5-5.5 5 5 2.5-2.5 5 4.5${circle(15.5, 9, 1.3)}`,
  play: "M8 5.5v13L18.5 12z",
  bulk:
    box(3.5, 3.5, 7, 7) + box(13.5, 3.5, 7, 7) + box(3.5, 13.5, 7, 7) + "M14 17.2l2.3 2.3 4.2-5",
  tag: `M4 5q0-1 1-1h7l8.3 8.3q.9.9 0 1.8l-6.2 6.2q-.9.9-1.8 0L4 12z${circle(8.5, 8.5, 1.1)}`,
  write: "M13.5 3H7q-2 0-2 2v14q0 2 2 2h10q2 0 2-2V8.5zM13.5 3v5.5H19M9 14.5l2.2 2.2 4-4.4",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  plus: "M12 5v14M5 12h14",
  left: "M14.5 5.5 8 12l6.5 6.5",
  right: "M9.5 5.5 16 12l-6.5 6.5",
  similar: `${box(8, 8, 13, 13)}M4 16q-1-.5-1-2V5q0-2 2-2h9q1.5 0 2 1M14.5 11.5v6M11.5 14.5h6`,
  unlike: `${box(8, 8, 13, 13)}M4 16q-1-.5-1-2V5q0-2 2-2h9q1.5 0 2 1M11.5 14.5h6`,
  download: "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 19.5h14",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 19.5h14",
  refresh: "M19.5 13a7.5 7.5 0 1 1-1.8-6L20 9.5M20 4.5v5h-5",
  keyboard: `${box(2.5, 6, 19, 12)}M6.5 10h.01M10.2 10h.01M13.8 10h.01M17.5 10h.01M8 14.3h8`,
  theme: `${circle(12, 12, 8)}M12 4v16M12 8.5h6.8M12 12h8M12 15.5h6.8`,
  warning: "M12 4 21 19.5H3zM12 10v4.2M12 17h.01",
  hint: "M9.5 17.5h5M10.5 20.5h3M9.5 14.8a6 6 0 1 1 5 0",
  folder: "M3 7q0-2 2-2h4l2.5 2.5H19q2 0 2 2V17q0 2-2 2H5q-2 0-2-2z",
  up: "M5.5 14.5 12 8l6.5 6.5",
  down: "M5.5 9.5 12 16l6.5-6.5",
  back: "M19 12H5M11 6l-6 6 6 6",
  minus: "M5 12h14",
  more: circle(5.5, 12, 0.8) + circle(12, 12, 0.8) + circle(18.5, 12, 0.8),
  info: `${circle(12, 12, 8.5)}M12 11v5.2M12 7.8h.01`,
  zoomIn: `${circle(10.5, 10.5, 6.5)}M15.3 15.3 20 20M8 10.5h5M10.5 8v5`,
  zoomOut: `${circle(10.5, 10.5, 6.5)}M15.3 15.3 20 20M8 10.5h5`,
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  live: circle(12, 12, 8.5) + circle(12, 12, 4.8) + circle(12, 12, 1.2),
  history: "M4.5 13a7.5 7.5 0 1 0 1.8-6L4 9.5M4 4.5v5h5M12 8.5v4l2.8 1.7",
  undo: "M8.5 5 4 9.5 8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H10",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  copy: `${box(8, 8, 13, 13)}M4 16q-1-.5-1-2V5q0-2 2-2h9q1.5 0 2 1`,
  paste: "M8.5 5H7Q5 5 5 7v12q0 2 2 2h10q2 0 2-2V7q0-2-2-2h-1.5M8.5 3h7v4h-7z",
  stack: `${box(3, 9, 18, 11)}M5.5 6h13M8 3h8`,
  list: "M9 6.5h11M9 12h11M9 17.5h11M4.5 6.5h.01M4.5 12h.01M4.5 17.5h.01",
  words: "M2.5 18 7.5 5.5l5 12.5M4.3 14h6.4M21 11v7" + circle(18, 14.7, 3),
  filter: "M4 7h16M7 12h10M10 17h4",
  bookmark: "M6.5 5q0-1 1-1h9q1 0 1 1v15L12 16l-5.5 4z",
  star: "M12 3.8l2.5 5.3 5.8.8-4.2 4 1 5.8-5.1-2.8-5.1 2.8 1-5.8-4.2-4 5.8-.8z",
  calendar: `${box(4, 5, 16, 15)}M4 10h16M8.5 3v4M15.5 3v4`,
  place: `M12 21q-7-6.5-7-11a7 7 0 0 1 14 0q0 4.5-7 11z${circle(12, 10, 2.4)}`,
  person: `${circle(12, 8, 3.8)}M4.5 20.5a7.5 6 0 0 1 15 0`,
  camera: `M3 9q0-2 2-2h2.5L9 4.5h6L16.5 7H19q2 0 2 2v8.5q0 2-2 2H5q-2 0-2-2z${circle(12, 13, 3.4)}`,
  trash: "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l.8 13h9.4l.8-13",
  repeat: "M4 11V9q0-3 3-3h12M16 3l3 3-3 3M20 13v2q0 3-3 3H5M8 21l-3-3 3-3",
  sets: "M12 4l9 4.5-9 4.5-9-4.5zM3 12.5l9 4.5 9-4.5M3 16.5 12 21l9-4.5",
  barred: `${circle(12, 12, 8.5)}M6 6l12 12`,
};

const SVG = "http://www.w3.org/2000/svg";

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
