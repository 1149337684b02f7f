// Saying something to the player: aloud through a screen reader, or as a notice that soon goes.

import { one } from "./page.js";
import { connected } from "./socket.js";

const NOTICE_MS = 5000;
let noticeTimer = 0;

const paragraph = (/** @type {string} */ words) => Object.assign(document.createElement("p"), { textContent: words });

/** @param {string} words For a screen reader. */
export function say(words) {
  const region = one("#say");
  region.append(paragraph(words));
  while (region.children.length > 4) region.firstChild?.remove();
}

export function clearNoticeSoon() {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => connected() && one("#notice").replaceChildren(), NOTICE_MS);
}

/** @param {string} words */
export function showNotice(words) {
  one("#notice").replaceChildren(paragraph(words));
  clearNoticeSoon();
}
