// Steps through an illustration in place. Without this, its links load the page at the next step.

const CARD_MS = 1900;
const TRICK_MS = 3600;

for (const figure of document.querySelectorAll(".stepper")) {
  const frames = [...figure.querySelectorAll(".frame")];
  const [play, pause] = ["[data-play]", "[data-pause]"].map((selector) => figure.querySelector(selector));
  let current = frames.findIndex((frame) => !frame.hidden);
  let timer;

  const show = (step) => {
    current = Math.max(step, 0) % frames.length;
    frames.forEach((frame, number) => (frame.hidden = number !== current));
    figure.querySelector("[data-current]").textContent = current + 1;
    figure.querySelector("[role=status]").textContent = frames[current].querySelector(".said").textContent;
  };

  const setPlaying = (playing) => {
    clearTimeout(timer);
    if (!play) return;
    const focused = [play, pause].includes(document.activeElement);
    [play.hidden, pause.hidden] = [playing, !playing];
    if (focused) (playing ? pause : play).focus();
    if (playing) timer = setTimeout(advance, frames[current].querySelector(".won") ? TRICK_MS : CARD_MS);
  };

  const advance = () => {
    show(current + 1);
    setPlaying(current < frames.length - 1);
  };

  for (const link of figure.querySelectorAll("[data-step]")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      setPlaying(false);
      show(current + Number(link.dataset.step));
    });
  }
  if (!play) continue;
  play.addEventListener("click", advance);
  pause.addEventListener("click", () => setPlaying(false));
  setPlaying(false);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) continue;
  // It starts once it can be seen, which on a phone is after some scrolling.
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.at(-1).isIntersecting) return;
      watcher.disconnect();
      if (current === 0) setPlaying(true);
    },
    { threshold: 0.5 },
  );
  watcher.observe(figure);
}
