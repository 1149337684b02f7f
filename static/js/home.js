// Keeps the home page's counts fresh while it is looked at, and a regular's own rooms when they come back to it.

const EVERY_MS = 45000;
const now = /** @type {HTMLElement} */ (document.getElementById("now"));

/**
 * @param {string} url
 * @param {RequestCredentials} credentials
 */
async function fetchPage(url, credentials) {
  const response = await fetch(url, { credentials }).catch(() => undefined);
  return response?.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : undefined;
}

/**
 * Not from under a finger or the keyboard.
 * @param {Element | null} element
 * @param {Element | null | undefined} fresh
 */
function refill(element, fresh) {
  if (element && fresh && !element.matches(":focus-within, :active")) element.replaceChildren(...fresh.childNodes);
}

setInterval(async () => {
  if (document.hidden) return;
  const page = await fetchPage(now.dataset.url ?? "", "omit");
  refill(now, page?.body);
}, EVERY_MS);

document.addEventListener("visibilitychange", async () => {
  const page = document.hidden ? undefined : await fetchPage(location.pathname, "same-origin");
  for (const id of ["own", "rooms", "now"]) refill(document.getElementById(id), page?.getElementById(id));
  document.dispatchEvent(new Event("refilled"));
});
