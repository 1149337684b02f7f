// The page that stands in for any other while there is no network. It goes back as soon as the site answers.

const EVERY_MS = 3000;
const { ask = "", own } = /** @type {HTMLElement} */ (document.getElementById("waiting")).dataset;

async function tryAgain() {
  const response = await fetch(ask, { credentials: "omit", cache: "no-store" }).catch(() => undefined);
  if (!response?.ok) return;
  if (location.pathname !== own) return location.reload();
  // It was a form that could not be sent.
  const back = new URLSearchParams(location.search).get("back") ?? "";
  location.replace(back.startsWith(`${location.origin}/`) ? back : "/");
}

addEventListener("online", tryAgain);
setInterval(tryAgain, EVERY_MS);
