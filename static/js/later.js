// All that a page does once it is usable.

import { offerInstalling } from "./install.js";
import { sendAllBegun } from "./kept-pads.js";
import { offerRomanUrdu } from "./language-offer.js";
import { listenForNews } from "./news.js";
import { setUpPush } from "./push.js";

const NO_HURRY_MS = 5000;
const { user = "" } = document.documentElement.dataset;

if (user && document.getElementById("notices")) listenForNews();
// A scorepad's page does this itself.
if (!document.getElementById("pad")) sendAllBegun();
setUpPush(user);
offerInstalling();
offerRomanUrdu();

// The worker fetches its few pages as it installs, so it waits until nothing else needs the line.
async function startWorker() {
  if (document.querySelector("#table:not([data-connected])")) return setTimeout(startWorker, NO_HURRY_MS);
  await navigator.serviceWorker.register("/sw.js").catch(() => {});
  (await navigator.serviceWorker.ready).active?.postMessage(location.pathname);
}
const [{ loadEventStart }] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (navigator.serviceWorker) setTimeout(startWorker, loadEventStart + NO_HURRY_MS - performance.now());
