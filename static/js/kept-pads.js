// The scorepads that this phone keeps for when there is no network. They are dropped when their user signs out.

import { post } from "./requests.js";
import { KEPT_PADS, store, stored } from "./stored.js";

const MOST = 5;
/** @typedef {{sendTo: string, fields: Record<string, string>}} Begun */
/** @typedef {{title: string, names: string, sheet: string, soFar: string, begun?: Begun}} Kept */

/** @returns {Record<string, Kept>} By id, the latest last. */
export const keptPads = () => stored(KEPT_PADS) ?? {};

/** @param {string} id @param {Kept | null} pad */
export function keepPad(id, pad) {
  const others = Object.entries(keptPads()).filter(([other]) => other !== id);
  // One that was begun here is nowhere else yet.
  const staying = others.filter(([, { begun }], place) => begun || place > others.length - MOST);
  store(KEPT_PADS, Object.fromEntries(pad ? [...staying, [id, pad]] : staying));
}

/** @param {string} id */
function resultsOf(id) {
  const results = [];
  for (const tap of stored(`scorepad.${id}`) ?? []) tap.do === "undo" ? results.pop() : results.push(tap.do);
  return results.join(",");
}

/**
 * Saves a pad that was begun with no network, and returns its address. It throws if that has to wait.
 * @param {string} id
 * @returns {Promise<string>}
 */
export async function sendBegun(id) {
  const { sendTo, fields } = /** @type {Begun} */ (keptPads()[id].begun);
  const rounds = resultsOf(id);
  const response = await post(sendTo, { ...fields, key: id, rounds });
  if (!(response.ok && response.redirected)) throw new Error("to be tried again");
  if (resultsOf(id) !== rounds) return sendBegun(id);
  keepPad(id, null);
  store(`scorepad.${id}`, null);
  return response.url;
}

// Two pages that sent one pad at once, with no cookie yet, would make two guests and two pads. Locks prevent that.

/** For the pad's own page, which then has the sending of it for as long as it is open. @param {string} id */
export const holdBegun = (id) => navigator.locks?.request(id, { mode: "shared" }, () => new Promise(() => {}));

export async function sendAllBegun() {
  for (const [id, { begun }] of Object.entries(keptPads()))
    if (begun)
      await navigator.locks?.request(id, { ifAvailable: true }, (lock) => lock && sendBegun(id).catch(() => {}));
}
