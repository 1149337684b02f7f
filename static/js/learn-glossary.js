// Names a tapped card in place, and searches as you type. The server does the searching either way.

const TYPING_MS = 250;
const form = document.querySelector(".search");
let timer, asking;

document.addEventListener("click", (event) => {
  const link = event.target.closest(".deck a");
  if (!link) return;
  event.preventDefault();
  document.querySelector(".deck [aria-current]").removeAttribute("aria-current");
  link.setAttribute("aria-current", "true");
  for (const name of document.querySelectorAll("[data-name-of]")) name.hidden = name.dataset.nameOf !== link.dataset.card;
  history.replaceState(null, "", link.href);
});

async function search() {
  asking = new AbortController();
  const url = form.q.value.trim() ? `${form.action}?${new URLSearchParams(new FormData(form))}` : form.action;
  try {
    const response = await fetch(url, { signal: asking.signal });
    if (!response.ok) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const id of ["tally-of-finds", "entries"]) document.getElementById(id).replaceChildren(...page.getElementById(id).childNodes);
    history.replaceState(null, "", url);
  } catch {
    // Overtaken by more typing, or offline. The Search button still works.
  }
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  asking?.abort();
  timer = setTimeout(search, TYPING_MS);
});
