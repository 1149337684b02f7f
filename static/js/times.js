// Shows each <time data-style> in the reader's own zone. The server wrote it in the site's.

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  date: { dateStyle: "long" },
  calendar: { dateStyle: "long", timeZone: "UTC" },
  moment: { dateStyle: "long", timeStyle: "short" },
  day: { weekday: "long", day: "numeric", month: "long", hour: "2-digit", minute: "2-digit" },
  clock: { timeStyle: "short" },
};
const { lang } = document.documentElement;
// Browsers would write Roman Urdu's dates in Urdu script. People text them in English.
const written = lang === "en" || lang === "ur-Latn" ? "en-GB" : lang;
const locale = `${written}-u-${lang === "fa" ? "ca-persian-nu-arabext" : "nu-latn"}-hc-h23`;

function localise() {
  for (const time of document.querySelectorAll("time")) {
    const whole = new Date(time.dateTime).toLocaleString(locale, STYLES[time.dataset.style ?? "moment"]);
    const text = lang === "en" ? whole : whole.replace(" at ", ", ");
    if (time.textContent !== text) time.textContent = text;
  }
}

for (const update of ["htmx:afterSettle", "htmx:wsAfterMessage", "refilled"])
  document.addEventListener(update, localise);
localise();

// A form that asks for a zone begins with the reader's own. Browsers name a few zones by their cities' former names.
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
const named = own.replace("Calcutta", "Kolkata").replace("Katmandu", "Kathmandu").replace("Kiev", "Kyiv");
const inThatCity = `[data-own-zone] :is([value="${named}"], [value$="/${named.split("/").at(-1)}"])`;
const option = /** @type {HTMLOptionElement | null} */ (document.querySelector(inThatCity));
if (option) option.selected = true;
