// Keeps a tournament's page up to date. It asks only for the version, and fetches the page when that has changed.

import { goToTable } from "./following.js";
import { refill } from "./refilling.js";

const SCROLL_EVERY_MS = 8000;
const { dataset } = /** @type {HTMLElement} */ (document.querySelector("[data-version]"));
const LOOK_EVERY_MS = 1000 * Number(dataset.lookEvery || 3);

function settle() {
  const own = /** @type {HTMLElement | null} */ (document.querySelector("[data-me]"))?.dataset.me;
  document.querySelector(`[data-entrant="${own}"]`)?.classList.add("own-row");
  goToTable();
}

async function look() {
  if (!document.hidden) {
    // Without the cookie, the site need not read a session.
    const response = await fetch(dataset.versionAt ?? "", { credentials: "omit" }).catch(() => undefined);
    const version = response?.ok ? await response.text() : dataset.version;
    document.body.toggleAttribute("data-cut-off", !response?.ok);
    if (version !== dataset.version && (await refill("[data-follows]"))) dataset.version = version;
  }
  setTimeout(() => look().catch(() => setTimeout(look, LOOK_EVERY_MS)), LOOK_EVERY_MS);
}

// Nobody can scroll a television, so a long list turns its own pages.
function turnPages() {
  for (const list of document.querySelectorAll(".screen [data-follows]")) {
    const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 2;
    list.scrollTo({ top: isAtEnd ? 0 : list.scrollTop + 0.85 * list.clientHeight, behavior: "smooth" });
  }
}

document.addEventListener("refilled", settle);
setInterval(turnPages, SCROLL_EVERY_MS);
settle();
setTimeout(look, LOOK_EVERY_MS);
