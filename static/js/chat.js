// Table talk: the drawer, and a bubble by the speaker's seat.

const table = document.getElementById("table");
const chat = table.querySelector(".chat");
const opener = table.querySelector(".bar [data-chat]");
const lines = () => [...table.querySelectorAll("#talk [data-message]")];
let newest = Number(lines().at(-1)?.dataset.message ?? 0);
let unsent;

function bubble(line) {
  const plate = table.querySelector(`.plate[data-seat="${line.dataset.seat}"]`);
  if (!plate?.offsetParent) return;
  table.querySelector(`.bubble[data-seat="${line.dataset.seat}"]`)?.remove();
  const speech = Object.assign(document.createElement("div"), { className: "bubble", dir: "auto", ariaHidden: "true" });
  Object.assign(speech.dataset, { seat: line.dataset.seat, message: line.dataset.message });
  speech.textContent = line.querySelector(".said").textContent;
  table.append(speech);
  const [seat, frame, size] = [plate, table, speech].map((element) => element.getBoundingClientRect());
  const left = seat.left - frame.left + (seat.width - size.width) / 2;
  const top = plate.closest("#seat2") ? seat.bottom + 4 : seat.top - size.height - 4;
  speech.style.left = `${Math.max(4, Math.min(left, frame.width - size.width - 4))}px`;
  speech.style.top = `${top - frame.top}px`;
  setTimeout(() => speech.remove(), 4500);
}

export function showNewTalk(say) {
  for (const line of lines().filter(({ dataset }) => dataset.message > newest)) {
    newest = Number(line.dataset.message);
    bubble(line);
    if ("own" in line.dataset) unsent = undefined;
    else {
      say(line.querySelector(".line").textContent);
      if (!chat.classList.contains("open")) opener.classList.add("unread");
    }
  }
  for (const speech of table.querySelectorAll(".bubble")) {
    if (!table.querySelector(`#talk [data-message="${speech.dataset.message}"]`)) speech.remove();
  }
}

// The field empties at once; if the server refuses the message, the words come back.
export function clearTyped(form) {
  if (!form.elements.text) return;
  unsent = form.elements.text.value;
  form.reset();
}

export function restoreTyped() {
  const field = chat?.querySelector("[name=text]");
  if (unsent && !field.value) field.value = unsent;
  unsent = undefined;
}

for (const button of table.querySelectorAll("[data-chat]")) {
  button.addEventListener("click", () => {
    const open = chat.classList.toggle("open");
    opener.ariaExpanded = open;
    opener.classList.remove("unread");
    (open ? chat.querySelector("[data-chat]") : opener).focus();
  });
}
