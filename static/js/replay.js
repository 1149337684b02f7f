// The replay works by plain links. This follows them without a page load, and adds keys, swipes and autoplay.

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "trick-back", ArrowDown: "trick-forward", Home: "first", End: "last-moment" };
const AUTOPLAY_MS = 900;
const SWIPE_PX = 40;

const byId = (id) => document.getElementById(id);
let queue = Promise.resolve();
let playing, swipeFrom, failed;

htmx.config.timeout = 10000;
document.addEventListener("htmx:responseError", () => (failed = true));

function showControls() {
  Object.assign(byId("autoplay"), { hidden: false, ariaPressed: Boolean(playing) });
}

// Each address is read only when its turn comes, so quick taps add up.
function go(address) {
  queue = queue.then(async () => {
    const url = address();
    failed = false;
    const options = { source: "#table", target: "#table", select: "#table", swap: "morph" };
    await htmx.ajax("GET", url, options).catch(() => (failed = true));
    document.querySelector(".connection").hidden = !failed;
    if (failed) return autoplay(false);
    history.replaceState(null, "", url);
    byId("say").textContent = byId("table").dataset.said;
    showControls();
  });
  return queue;
}

const follow = (id) => go(() => byId(id).href);
const atTheEnd = () => byId("table").dataset.step === byId("table").dataset.steps;

async function autoplay(on) {
  const run = (playing = on && {});
  showControls();
  if (on && atTheEnd()) await follow("first");
  while (run && playing === run) {
    await follow("forward");
    if (atTheEnd()) return autoplay(false);
    await new Promise((resume) => setTimeout(resume, AUTOPLAY_MS));
  }
}

function step(id) {
  autoplay(false);
  follow(id);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-go]");
  if (event.target.closest("#autoplay")) autoplay(!playing);
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step(link.id);
});

document.addEventListener("change", ({ target }) => {
  if (target.id !== "jump") return;
  const url = `?${new URLSearchParams(new FormData(target.form))}`;
  autoplay(false);
  go(() => url);
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
  if (event.key === " " && event.target === document.body) autoplay(!playing);
  if (!KEYS[event.key]) return;
  event.preventDefault();
  step(KEYS[event.key]);
});

document.addEventListener("touchstart", ({ target, touches }) => (swipeFrom = target.closest(".play") && touches[0]));
document.addEventListener("touchend", ({ changedTouches: [end] }) => {
  if (!swipeFrom) return;
  const [across, down] = [end.clientX - swipeFrom.clientX, end.clientY - swipeFrom.clientY];
  if (Math.abs(across) > Math.max(SWIPE_PX, Math.abs(down))) step(across < 0 ? "forward" : "back");
});

showControls();
