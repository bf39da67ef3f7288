"""Scripts that tell when a view is complete on the screen, with its pictures."""

PATIENCE = 60_000  # milliseconds

# Resolves after the frame in which its condition first holds.
PAINTED = """const painted = (holds) => new Promise((resolve) => {
  const check = () => holds() ? setTimeout(resolve) : requestAnimationFrame(check);
  requestAnimationFrame(check);
});
"""
# Notes when a change was last painted, when anything last happened, and the requests under way.
WATCH = """window.watched = { requests: 0, changed: 0, stirred: 0 };
const stir = () => (watched.stirred = performance.now());
const change = () => {
  stir();
  requestAnimationFrame(() => setTimeout(() => (watched.changed = stir())));
};
const isInView = ({ target }) => target.closest?.("main, dialog");
new MutationObserver((records) => records.some(isInView) && change())
  .observe(document, { childList: true, subtree: true });
document.addEventListener("load", ({ target }) => {
  if (target.getBoundingClientRect?.().top < innerHeight) change();
}, true);
const send = fetch;
window.fetch = (address, options) => {
  if (address.startsWith("/api/status")) return send(address, options);
  watched.requests += 1;
  return send(address, options).finally(() => ((watched.requests -= 1), stir()));
};"""
# The milliseconds since going to `hash`, or since the page was opened. It fails if a picture does.
FIRST_SCREEN = f"""async (hash) => {{ {PAINTED}
  const started = hash ? performance.now() : 0;
  if (hash) location.hash = hash;
  const inSight = (selector) => [...document.querySelectorAll(`main :is(${{selector}})`)]
    .some((each) => each.offsetWidth && each.getBoundingClientRect().top < innerHeight);
  const isLate = () => performance.now() - started > {PATIENCE};
  await painted(() => isLate() || watched.changed > started && !watched.requests
    && performance.now() - watched.stirred > 400
    && document.querySelector("main:not([aria-busy]) h1")
    && !inSight(".thumbnail:not(.loaded), .row:empty"));
  if (isLate() || inSight(".tile .unshowable")) throw Error(`${{location.hash}} is not complete`);
  return watched.changed - started;
}}"""
