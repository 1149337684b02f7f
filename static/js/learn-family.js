// Asks only the family's questions that apply. Without this all are shown, and the server leaves out what clashes.

const form = document.querySelector("#questions");

function update({ keepAnswered }) {
  for (const question of form.querySelectorAll("[data-asked-when]")) {
    const fieldset = question.querySelector("fieldset");
    // Read afresh each time: a question that was just hidden no longer counts as answered.
    const answers = new FormData(form);
    const needs = Object.entries(JSON.parse(question.dataset.askedWhen));
    const applies = needs.every(([name, values]) => values.includes(answers.get(name) ?? ""));
    const kept = keepAnswered && Boolean(fieldset.querySelector(":checked")?.value);
    question.hidden = fieldset.disabled = !applies && !kept;
  }
}

form.addEventListener("change", () => update({ keepAnswered: false }));
// An address may answer a question that does not apply, and the page then speaks of that answer.
update({ keepAnswered: true });
