// On a slow network a second tap would send a form again, and a visitor with no cookie yet would become two guests.

const WAIT_MS = 5000;
/** @type {Map<EventTarget | null, number>} When each button last sent its form. */
const sentAt = new Map();

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const button = event.submitter ?? form;
  if (Date.now() - (sentAt.get(button) ?? 0) < WAIT_MS) event.preventDefault();
  else sentAt.set(button, Date.now());
});
addEventListener("pageshow", () => sentAt.clear());

// A search or a replay changes the address without loading a page, and the language switch must come back to it.
document.addEventListener("formdata", ({ target, formData }) => {
  if (/** @type {HTMLFormElement} */ (target).matches(".languages, #language-offer form")) {
    formData.set("next", location.pathname + location.search + location.hash);
  }
});
