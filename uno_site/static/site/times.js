// Rewrites the times that {% local_time %} rendered, in the reader's own time zone and language.

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  datetime: { dateStyle: "medium", timeStyle: "short" },
  date: { dateStyle: "medium" },
  time: { timeStyle: "short" },
};

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["year", 31536000],
  ["month", 2592000],
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

/** The browser's own variant of the page's language, so that British readers get British dates. */
function locale() {
  const page = document.documentElement.lang;
  return (page === "en" && navigator.languages.find((tag) => /^en-[A-Z]{2}$/.test(tag))) || page;
}

/** @param {Date} moment */
function relative(moment) {
  const seconds = (moment.getTime() - Date.now()) / 1000;
  const format = new Intl.RelativeTimeFormat(locale(), { numeric: "auto" });
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  return unit ? format.format(Math.trunc(seconds / unit[1]), unit[0]) : format.format(0, "second");
}

export function showLocalTimes() {
  for (const element of document.querySelectorAll("time[data-local]")) {
    const moment = new Date(element.getAttribute("datetime") ?? "");
    const style = element.getAttribute("data-local") ?? "datetime";
    element.textContent = style === "relative" ? relative(moment) : moment.toLocaleString(locale(), STYLES[style]);
    element.setAttribute("title", moment.toLocaleString(locale(), { dateStyle: "full", timeStyle: "long" }));
  }
}
