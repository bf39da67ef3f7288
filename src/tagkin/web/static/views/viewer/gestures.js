// Wheel, mouse and fingers on the viewer's picture.

const SWIPE = 60;
const TAP = 12;
const DOUBLE_TAP_MILLISECONDS = 400;

const pointOf = (event) => [event.clientX, event.clientY];
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const middle = (points) =>
  [0, 1].map((i) => points.reduce((sum, point) => sum + point[i], 0) / points.length);

/** `onSwipe(by)` gets 1 for the next photo and -1 for the one before. `onTouch` is for a tap. */
export function watchGestures(frame, zoom, { onSwipe, onTouch }) {
  const fingers = new Map();
  let start = null;
  let lastTap = null;

  function turnWheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A pinch on a touchpad comes as small turns with Ctrl held.
    const strength = event.ctrlKey && Math.abs(pixels) < 50 ? 0.01 : 0.002;
    zoom.by(Math.exp(-pixels * strength), pointOf(event));
  }

  function press(event) {
    if (event.button || event.target.closest("button, video[controls]")) return;
    frame.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
    start = fingers.size === 1 ? pointOf(event) : null;
  }

  function move(event) {
    if (!fingers.has(event.pointerId)) return;
    const before = [...fingers.values()];
    fingers.set(event.pointerId, pointOf(event));
    const now = [...fingers.values()];
    const [from, to] = [middle(before), middle(now)];
    if (now.length === 2) zoom.by(distance(...now) / (distance(...before) || 1), from);
    zoom.pan(to[0] - from[0], to[1] - from[1]);
  }

  function lift(event) {
    if (!fingers.delete(event.pointerId) || !start || event.type === "pointercancel") return;
    const point = pointOf(event);
    const [across, down] = [point[0] - start[0], point[1] - start[1]];
    if (distance(point, start) < TAP) tap(point, event);
    else if (!zoom.isZoomed && Math.abs(across) > Math.max(SWIPE, Math.abs(down)))
      onSwipe(-Math.sign(across));
  }

  /** Counted here, since the double click that opened the viewer must not zoom it too. */
  function tap(point, { timeStamp: time, pointerType }) {
    if (pointerType === "touch") onTouch();
    const isSecond =
      lastTap && time - lastTap.time < DOUBLE_TAP_MILLISECONDS && distance(point, lastTap.point) < 3 * TAP;
    lastTap = isSecond ? null : { point, time };
    if (isSecond) zoom.toggle(point);
  }

  frame.addEventListener("wheel", turnWheel, { passive: false });
  frame.addEventListener("pointerdown", press);
  frame.addEventListener("pointermove", move);
  frame.addEventListener("pointerup", lift);
  frame.addEventListener("pointercancel", lift);
}
