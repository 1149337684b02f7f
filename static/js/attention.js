// Making your turn hard to miss: the tab's title, a soft sound, and the seconds left.

const title = document.title;
let audio;
let offset = 0;

// Browsers allow sound only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => (audio ??= new AudioContext()).resume(), { passive: true });
}

function chime() {
  if (audio?.state !== "running" || !document.documentElement.classList.contains("sound")) return;
  [587, 880].forEach((frequency, place) => {
    const start = audio.currentTime + place * 0.09;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.05, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  });
}

export function signalTurn(mine, isNew, words) {
  document.title = mine ? `● ${words} · ${title}` : title;
  if (mine && isNew) chime();
}

// A phone's own clock may be minutes out, so time is told by the server's.
export function setServerTime(now) {
  offset = now - Date.now();
}

export function tick() {
  for (const clock of document.querySelectorAll("[data-until]")) {
    const left = Math.ceil((clock.dataset.until - Date.now() - offset) / 1000);
    clock.textContent = Math.max(0, Math.min(left, clock.dataset.most));
    clock.classList.toggle("low", left <= 5);
  }
}
setInterval(tick, 250);
