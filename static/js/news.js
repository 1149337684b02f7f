// Keeps a page's notices up to date through a socket, which also tells friends that this person is about.

import { goToTable } from "./following.js";
import { fetchPage, refill } from "./refilling.js";

const STAY_CLOSED = 4003;
const NO_TAPS_MS = 700;
const LOOK_EVERY_MS = 20000;
const ATTENTIVE_MS = 180000;
/** @type {WebSocket | undefined} */
let socket;
let failures = 0;
let attendedAt = Date.now();

/** @param {MessageEvent} message The ids of the notices that the page should show, or a table to go to. */
async function onNews({ data }) {
  failures = 0;
  if (data.startsWith("go ")) return void goToTable(data.slice(3));
  if (goToTable(null)) return;
  const notices = /** @type {HTMLElement} */ (document.getElementById("notices"));
  if (data === notices.dataset.shown) return;
  const here = encodeURIComponent(location.pathname + location.search);
  const fresh = (await fetchPage(`/notices/?here=${here}`))?.getElementById("notices");
  if (!fresh) return;
  if (!notices.querySelector(".told")) notices.classList.add("arrived");
  notices.dataset.shown = fresh.dataset.shown;
  notices.replaceChildren(...fresh.childNodes);
  // A finger may already be on its way to what lay there.
  notices.style.pointerEvents = "none";
  setTimeout(() => notices.style.removeProperty("pointer-events"), NO_TAPS_MS);
  document.dispatchEvent(new Event("refilled"));
  refill("[data-refill]");
}

// Only while the page is looked at, so that a forgotten tab makes nobody seem to be about.
function connect() {
  if (document.hidden || socket) return;
  const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/page/?zone=${zone}`);
  socket.onmessage = onNews;
  socket.onclose = ({ code }) => {
    socket = undefined;
    failures += 1;
    if (code !== STAY_CLOSED) setTimeout(connect, Math.min(1000 * 2 ** failures, 60000) * (0.5 + Math.random()));
  };
}

export function listenForNews() {
  document.addEventListener("visibilitychange", () => {
    attendedAt = Date.now();
    if (document.hidden) return socket?.close();
    connect();
    refill("[data-refill]");
  });
  addEventListener("online", connect);
  addEventListener("pagehide", () => socket?.close());
  addEventListener("pointerdown", () => {
    attendedAt = Date.now();
  });
  // Who is online, and who is coming, change without any notice. Nothing is added or moved by this.
  setInterval(() => document.hidden || Date.now() - attendedAt > ATTENTIVE_MS || refill("[data-live]"), LOOK_EVERY_MS);
  connect();
}
