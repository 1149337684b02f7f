// The scorepad works by plain forms. This keeps taps through a dropped connection, and follows changes made elsewhere.

const ASK_EVERY_MS = 3000;
const DOUBLE_TAP_MS = 600;
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const KEY = `courtpiece.scorepad.${byId("pad").dataset.id}`;
/** @type {{tap: string, do: string}[]} */
let unsent = [];
let tappedAt = Number.NEGATIVE_INFINITY;
let busy = false;

function store() {
  try {
    if (unsent.length) localStorage.setItem(KEY, JSON.stringify(unsent));
    else localStorage.removeItem(KEY);
  } catch {
    // With storage off, taps are kept only while the page is open.
  }
}

/** @param {Response} response */
async function show(response) {
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("pad");
  if (!fresh) return;
  const pressed = document.activeElement?.getAttribute("value");
  byId("pad").replaceWith(fresh);
  byId("said").textContent = byId("next-deal").textContent;
  /** @type {HTMLElement | null} */ (fresh.querySelector(`button[value="${pressed}"]`))?.focus();
}

/** @param {HTMLFormElement} form */
async function sendFirst(form) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries(unsent[0])) body.set(name, value);
  const response = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout?.(8000) });
  if (response.status >= 500 || response.status === 429) throw new Error("to be tried again");
  unsent.shift();
  store();
  byId("refused").hidden = response.ok;
  if (response.ok) await show(response);
}

async function catchUp() {
  if (busy || document.hidden) return;
  busy = true;
  try {
    while (unsent.length && byId("taps")) await sendFirst(/** @type {HTMLFormElement} */ (byId("taps")));
    byId("unsent").hidden = true;
    const response = await fetch(`?since=${byId("pad").dataset.version}`, { signal: AbortSignal.timeout?.(8000) });
    if (response.status === 200) await show(response);
  } catch {
    byId("unsent").hidden = !unsent.length;
    /** @type {Element} */ (byId("unsent").lastElementChild).textContent = String(unsent.length);
  }
  busy = false;
}

byId("pad").parentElement?.addEventListener("submit", (event) => {
  event.preventDefault();
  const isSecondHalf = event.timeStamp - tappedAt < DOUBLE_TAP_MS;
  if (isSecondHalf) return;
  tappedAt = event.timeStamp;
  const tap = crypto.getRandomValues(new Uint32Array(2)).join("");
  unsent.push({ tap, do: /** @type {HTMLButtonElement} */ (event.submitter).value });
  store();
  catchUp();
});

try {
  // Somebody else on this phone, who may only follow, must neither send them nor lose them.
  if (byId("taps")) unsent = JSON.parse(localStorage.getItem(KEY) ?? "[]");
} catch {
  // Storage is off.
}
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", catchUp);
setInterval(catchUp, ASK_EVERY_MS);
catchUp();
