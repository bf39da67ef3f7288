// The headings of a list: dates, and where the less sure photos begin.

const format = (options) => new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...options });
const DAY = format({ weekday: "short", day: "numeric", month: "short", year: "numeric" });
const MONTH = format({ month: "long", year: "numeric" });

/** `2019-08` in words. A span such as `1910s` is in words already. */
export function dateLabel(date) {
  if (!/^\d{4}(-\d\d){1,2}$/.test(date) || isNaN(Date.parse(date))) return date || "Undated";
  return (date.length > 7 ? DAY : MONTH).format(new Date(date)).replace(",", "");
}

export function sectionsOf({ headings, found, ids }) {
  let start = 0;
  // Labels are worded when they are shown, as a large collection has thousands.
  const sections = headings.map(([date, year, photos]) => {
    const section = { start, date, year, label: () => dateLabel(date), standsApart: !year };
    start += photos;
    return section;
  });
  if (ids.length > found.sure) {
    const label = () => "Less sure";
    const note = "These may not be what you asked for";
    sections.push({ start: found.sure, label, note, standsApart: true });
  }
  return sections;
}
