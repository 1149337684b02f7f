// Hardly any browser asks for Roman Urdu, so it is offered once where the browser's language or zone is Pakistan's.

export async function offerRomanUrdu() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const suggested = zone === "Asia/Karachi" || navigator.languages.some((tag) => /^ur\b|-PK$/i.test(tag));
  const hasChosen = document.cookie.includes("django_language=") || document.documentElement.lang === "ur-Latn";
  if (!suggested || hasChosen || !document.querySelector(".colophon .languages") || localStorage.romanUrduOffered)
    return;
  const response = await fetch("/language/offer/");
  if (!response.ok) return;
  document.body.insertAdjacentHTML("beforeend", await response.text());
  localStorage.romanUrduOffered = "yes";
  const offer = /** @type {HTMLElement} */ (document.getElementById("language-offer"));
  offer.querySelector("[type=button]")?.addEventListener("click", () => offer.remove());
}
