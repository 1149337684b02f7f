// Shows each <time data-style> in the reader's own zone. The server wrote it in the site's.

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  date: { dateStyle: "long" },
  moment: { dateStyle: "long", timeStyle: "short" },
  clock: { timeStyle: "short" },
};
const { lang } = document.documentElement;
const locale = `${lang.startsWith("en") ? "en-GB" : lang}-u-nu-latn`;

function localise() {
  for (const time of document.querySelectorAll("time")) {
    const text = new Date(time.dateTime).toLocaleString(locale, STYLES[time.dataset.style ?? "moment"]);
    if (time.textContent !== text) time.textContent = text;
  }
}

for (const update of ["htmx:afterSettle", "htmx:wsAfterMessage"]) document.addEventListener(update, localise);
localise();
