// Where a grid's photos go: rows that fill the width, under headings.

const GAP = 4;
const HEADING = 44;
const BETWEEN_SECTIONS = 18;
const NARROWEST_HEADING = 156;
const USUAL_SHAPE = 1.4;

/** From hundredths, of which 0 means unknown. Extremes are cropped, to leave others room. */
export const tileShape = (hundredths) =>
  hundredths ? Math.min(2.6, Math.max(0.55, hundredths / 100)) : USUAL_SHAPE;

/**
 * Each row is `{ start, end, top, height, isFull, runs }`, and each run `{ start, end, section }`.
 * Small sections share a row. Without `shapes`, all full rows are alike.
 */
export function layOut({ total, shapes, sections }, width) {
  const target = Math.round(Math.min(196, 66 + width / 9.5));
  const rows = [];
  let [bottom, room] = [0, 0];

  function addRow(start, end, height, isFull, section) {
    const top = bottom + (section ? HEADING : 0);
    rows.push({ start, end, top, height, isFull, runs: [{ start, end, section }] });
    bottom = top + height + GAP;
  }

  /** As many photos from `start` on as come nearest to the target height. */
  function take(start, limit) {
    let [end, sum] = [start, 0];
    const heightOf = (count, shape) => (width - GAP * (count - 1)) / shape;
    while (end < limit) {
      const more = sum + tileShape(shapes?.[end]);
      const isWorse =
        heightOf(end - start, sum) / target < target / heightOf(end - start + 1, more);
      // A section's last photo squeezes in, rather than have a row to itself.
      const squeezes =
        shapes && end + 1 === limit && heightOf(end - start + 1, more) > target * 0.78;
      if (end > start && isWorse && !squeezes) break;
      [end, sum] = [end + 1, more];
    }
    const height = heightOf(end - start, sum);
    const isFull = end < limit || height <= target * 1.15;
    return { end, isFull, height: isFull ? Math.round(height) : target, sum };
  }

  const firstHeaded = sections?.[0]?.start ?? total;
  for (const [at, section] of [null, ...(sections ?? [])].entries()) {
    const limit = section ? (sections[at]?.start ?? total) : firstHeaded;
    for (let start = section?.start ?? 0, heading = section; start < limit; heading = null) {
      const { end, isFull, height, sum } = take(start, limit);
      const isSmall = heading && !isFull && !heading.standsApart;
      const needed = Math.max(NARROWEST_HEADING, sum * height + GAP * (end - start - 1));
      if (isSmall && needed <= room) {
        rows.at(-1).runs.push({ start, end, section });
        rows.at(-1).end = end;
      } else {
        // Where shapes are unknown, a last row is as high as the others.
        addRow(
          start,
          end,
          shapes || isFull ? height : (rows.at(-1)?.height ?? height),
          isFull,
          heading,
        );
        room = isSmall ? width : 0;
      }
      room -= needed + BETWEEN_SECTIONS;
      start = end;
    }
  }
  return { rows, height: bottom };
}

/** The place of the last item that `holds`, where those that do come first; or 0. */
export function lastWhere(items, holds) {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (holds(items[middle])) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Where a row begins, with its headings. */
export const edgeOf = (row) => row.top - (row.runs[0].section ? HEADING : 0);
