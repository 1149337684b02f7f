// Small conveniences for every page: dialogs, pop-ups, copying and sharing.

import "./forms.js";
import "./times.js";
import "./visit.js";

async function copy(button) {
  const field = button.closest(".share").querySelector("input, textarea");
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain HTTP has no clipboard API. If this fails too, the link is left selected.
    field.select();
    if (!document.execCommand("copy")) return;
  }
  const label = button.querySelector("span");
  label.dataset.before ??= label.textContent;
  label.textContent = button.dataset.copy;
  setTimeout(() => (label.textContent = label.dataset.before), 2000);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  for (const popup of document.querySelectorAll("details[data-popup][open]")) {
    if (!popup.contains(target) || (button && !button.dataset.copy)) popup.open = false;
  }
  if (target.matches("dialog")) target.close();
  if (!button) return;
  if ("close" in button.dataset) button.closest("dialog")?.close();
  if (button.dataset.open) {
    const dialog = document.getElementById(button.dataset.open);
    dialog.showModal();
    dialog.dispatchEvent(new Event("opened"));
  }
  if (button.dataset.copy) copy(button);
  if (button.dataset.share) navigator.share({ text: button.dataset.share }).catch(() => {});
});

document.addEventListener(
  "toggle",
  ({ target }) => target.open && target.querySelector(".sitter .popup")?.scrollIntoView({ block: "nearest" }),
  true,
);

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") for (const popup of document.querySelectorAll("details[data-popup]")) popup.open = false;
});

if (navigator.share) for (const button of document.querySelectorAll("[data-share]")) button.hidden = false;

// A large file for the next page waits, so as not to slow this one's own.
addEventListener("load", () => document.head.append(document.getElementById("after-load")?.content ?? ""));
