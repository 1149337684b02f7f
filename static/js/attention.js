// Making your turn hard to miss, with the tab's title, a soft sound and the seconds left; and a drum for a Court.

import { all, prefers } from "./page.js";

const title = document.title;
/** @type {AudioContext | undefined} */
let audio;
let offset = 0;

// Browsers allow sound only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

/**
 * @param {number} after Seconds from now.
 * @param {{pitch: number, fallsTo?: number, loudness: number, seconds: number}} sound
 */
function strike(after, { pitch, fallsTo = pitch, loudness, seconds }) {
  if (audio?.state !== "running" || !prefers("sound")) return;
  const [start, end] = [audio.currentTime + after, audio.currentTime + after + seconds];
  const tone = new OscillatorNode(audio);
  const volume = new GainNode(audio);
  tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(fallsTo, end);
  volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(end);
}

/**
 * @param {boolean} mine
 * @param {boolean} isNew
 * @param {string} words
 */
export function signalTurn(mine, isNew, words) {
  document.title = mine ? `● ${words} · ${title}` : title;
  if (!mine || !isNew) return;
  strike(0, { pitch: 587, loudness: 0.05, seconds: 0.3 });
  strike(0.09, { pitch: 880, loudness: 0.05, seconds: 0.3 });
}

/** @type {Record<string, Parameters<typeof strike>[1]>} A dhol's two heads, pitched so that a phone can sound them. */
const HEADS = {
  D: { pitch: 260, fallsTo: 90, loudness: 0.3, seconds: 0.35 },
  t: { pitch: 760, fallsTo: 520, loudness: 0.1, seconds: 0.07 },
};
const BEAT = "D.tt.tD.tD.tD.tt.tD.D.D";

/** @param {number} afterMs When the scoreboard appears. */
export function celebrate(afterMs) {
  [...BEAT].forEach((head, place) => {
    if (head in HEADS) strike(afterMs / 1000 + place * 0.085, HEADS[head]);
  });
}

/** @param {number} now A phone's own clock may be minutes out, so time is told by the server's. */
export function setServerTime(now) {
  offset = now - Date.now();
}

export function tick() {
  for (const clock of all("[data-until]")) {
    const left = Math.ceil((Number(clock.dataset.until) - Date.now() - offset) / 1000);
    clock.textContent = String(Math.max(0, Math.min(left, Number(clock.dataset.most))));
    clock.classList.toggle("low", left <= 5);
  }
}
setInterval(tick, 250);
