// Turning notifications on and off in this browser, which happens only when somebody asks.

import { pageOf, post } from "./requests.js";
import { PUSH_FOR, store, stored } from "./stored.js";

const ADDRESS = "/notifications/browser/";
const SAID_AT = "push-said";
const REFUSED_AT = "push-offer-refused";
const VISIT_MS = 30 * 60 * 1000;
const LEFT_IN_PEACE_MS = 30 * 24 * 3600 * 1000;
const isAble = "PushManager" in window && "Notification" in window && "serviceWorker" in navigator;
const all = (/** @type {string} */ selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {Record<string, string>} fields */
async function ask(fields) {
  const response = await post(ADDRESS, fields);
  if (response.ok) return response;
  throw new RangeError((await pageOf(response)).getElementById("problem")?.textContent ?? "");
}

/** An iPhone never says when a subscription changes, so it is sent again on each visit. @param {string} user */
async function subscribe(user) {
  await navigator.serviceWorker.register("/sw.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = await (await ask({ do: "key" })).text();
  const options = { userVisibleOnly: true, applicationServerKey };
  // It is refused if this browser is subscribed with a key that the site no longer has.
  const subscription = await pushManager.subscribe(options).catch(async () => {
    await unsubscribe();
    return pushManager.subscribe(options);
  });
  const { endpoint = "", keys } = subscription.toJSON();
  await ask({ do: "on", endpoint, ...keys, zone: Intl.DateTimeFormat().resolvedOptions().timeZone });
  store(PUSH_FOR, user);
  store(SAID_AT, [Date.now(), thisVisit()]);
}

async function unsubscribe() {
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
  return registration;
}

async function forget() {
  store(PUSH_FOR, null);
  for (const shown of (await (await unsubscribe())?.getNotifications()) ?? []) shown.close();
}

/** It changes with the language, and with the session that a subscription belongs to. */
const thisVisit = () => `${document.documentElement.lang} ${document.documentElement.dataset.browser}`;

/** @param {string} user */
function show(user) {
  const isOn = stored(PUSH_FOR) === user && Notification.permission === "granted";
  const state = Notification.permission === "denied" ? "blocked" : isOn ? "on" : "off";
  for (const part of all("[data-push-when]")) part.hidden = part.dataset.pushWhen !== state;
  const isLeftInPeace = Date.now() - (stored(REFUSED_AT) ?? 0) < LEFT_IN_PEACE_MS;
  for (const offer of all("[data-push-offer]")) offer.hidden = state !== "off" || isLeftInPeace;
}

/** @param {string} what @param {string} user */
async function act(what, user) {
  if (what === "on") {
    if ((await Notification.requestPermission()) !== "granted") throw new Error("not allowed");
    return subscribe(user);
  }
  if (what === "test") return ask({ do: "test" });
  store(REFUSED_AT, Date.now());
  if (what === "off") await ask({ do: "off" }).then(forget);
}

/** @param {string} user */
export function setUpPush(user) {
  if (!isAble) return;
  const [saidAt, visit] = stored(SAID_AT) ?? [0, ""];
  if (stored(PUSH_FOR) && stored(PUSH_FOR) !== user) forget();
  else if (stored(PUSH_FOR) && (Date.now() - saidAt > VISIT_MS || visit !== thisVisit())) {
    subscribe(user).catch(() => {});
  }
  show(user);
  for (const button of all("[data-push]")) {
    button.addEventListener("click", async () => {
      const [said] = all("[data-push-said]");
      said.textContent = "";
      button.toggleAttribute("disabled", true);
      await act(button.dataset.push ?? "", user).catch((error) => {
        said.textContent = (error instanceof RangeError && error.message) || (said.dataset.failed ?? "");
      });
      button.toggleAttribute("disabled", false);
      show(user);
    });
  }
}
