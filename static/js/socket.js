// Keeps the table's socket alive. htmx's extension owns it; this adds what a patchy network needs.

import { one, table } from "./page.js";

const RELOAD = 4003;
const TOO_MANY = 4008;
const HTMX_RECONNECTS = [1006, 1011, 1012, 1013];
const WAIT = "<!--wait-->";
const QUIET_MS = 4000;
const DEAD_MS = 10000;

const banner = one(".connection");
/** @type {WebSocket | undefined} */
let socket;
/** @type {SocketWrapper | undefined} */
let wrapper;
let bannerTimer = 0;
let heardAt = Date.now();
let finished = false;
// A crowded server keeps the socket in a queue, and does not listen to it there.
let queued = false;

/** What the page says as it connects. */
export const opening = new URLSearchParams({ static: new URL("..", import.meta.url).pathname });

htmx.config.wsReconnectDelay = (retries) => Math.min(300 * 2 ** retries, 2500) * (0.6 + 0.4 * Math.random());
htmx.createWebSocket = (url) => {
  // A socket that has been replaced must not ask for a replacement of its own.
  if (socket) {
    socket.onclose = socket.onerror = null;
    socket.close();
  }
  heardAt = Date.now();
  table.removeAttribute("data-connected");
  socket = new WebSocket(`${url}&${opening}`);
  return socket;
};

export const connected = () => !queued && socket?.readyState === WebSocket.OPEN;

/** @param {object} message */
export function send(message) {
  if (connected()) wrapper?.send(JSON.stringify(message));
}

export function showTrouble(after = 0) {
  table.removeAttribute("data-connected");
  bannerTimer ||= setTimeout(() => banner.removeAttribute("hidden"), after);
}

function reconnect() {
  if (!finished) wrapper?.reconnect();
}

function check() {
  const quiet = Date.now() - heardAt;
  if (finished) return;
  if (quiet > DEAD_MS) {
    if (!document.hidden) showTrouble(800);
    reconnect();
  } else if (quiet > QUIET_MS) send({ do: "sync" });
}

table.addEventListener("htmx:wsOpen", ({ detail }) => {
  wrapper = detail.socketWrapper;
});
table.addEventListener("htmx:wsAfterMessage", ({ detail: { message } }) => {
  heardAt = Date.now();
  queued = message === WAIT;
  if (queued) return showTrouble(800);
  clearTimeout(bannerTimer);
  bannerTimer = 0;
  banner.hidden = true;
  if (table.hasAttribute("data-connected")) return;
  table.setAttribute("data-connected", "");
  htmx.trigger(document.body, "connected");
});
table.addEventListener("htmx:wsClose", ({ detail }) => {
  const { code } = detail.event;
  wrapper = detail.socketWrapper;
  finished = code === RELOAD || code === TOO_MANY;
  // After a moment, since another tab may be about to receive a new cookie.
  if (code === RELOAD) setTimeout(() => leaving || location.reload(), 500);
  if (finished) return;
  showTrouble(800);
  if (!HTMX_RECONNECTS.includes(code)) setTimeout(reconnect, 1000);
});

// Leaving the room closes the socket too, and a reload would cancel the way out.
let leaving = false;
addEventListener("beforeunload", () => {
  leaving = true;
});
// iOS never fires that event.
addEventListener("submit", (event) => {
  leaving ||= !event.defaultPrevented;
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
// Only a hint: with Wi-Fi off, a server on this computer still answers. A new socket finds out.
addEventListener("offline", () => {
  showTrouble(800);
  reconnect();
});
addEventListener("online", reconnect);
document.addEventListener("visibilitychange", check);
// A hidden tab's timers are slowed, which would look like silence; the server's pings watch over it instead.
setInterval(() => document.hidden || check(), 2000);
