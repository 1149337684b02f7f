// Keeps the screen on at a table, since a phone that locks drops its socket. It lets go of a table that is left idle.

const IDLE_MS = 10 * 60 * 1000;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
let idleTimer = 0;

async function ask() {
  try {
    const granted = await navigator.wakeLock.request("screen");
    // The browser takes it back whenever the tab is hidden.
    granted.addEventListener("release", () => {
      lock = undefined;
    });
    return granted;
  } catch {
    lock = undefined;
    return undefined;
  }
}

export function stayAwake() {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(async () => (await lock)?.release(), IDLE_MS);
  if (navigator.wakeLock && !document.hidden) lock ??= ask();
}

// Safari refuses until the page has been tapped, so every tap asks again.
for (const event of ["pointerup", "click", "keydown", "visibilitychange"]) document.addEventListener(event, stayAwake);
