// The rules form. A fieldset with data-needs="name=a,b" is open only while that field has one of those values.

const form = document.querySelector(".setup");

function openWhatApplies() {
  for (const fieldset of form.querySelectorAll("[data-needs]")) {
    const [name, values] = fieldset.dataset.needs.split("=");
    fieldset.disabled = !values.split(",").includes(new FormData(form).get(name));
  }
}

// House rules start from whichever preset was looked at last, until they are edited.
function startHouseRulesFrom(values) {
  for (const [name, value] of Object.entries(values)) {
    for (const input of form.querySelectorAll(`[name="${name}"]`)) {
      if (input.type === "text") input.value = value;
      else input.checked = value === true || [value].flat().map(String).includes(input.value);
    }
  }
}

let edited = "ownHouseRules" in form.dataset;
form.addEventListener("change", ({ target }) => {
  if (target.closest(".house")) edited = true;
  if (target.dataset.rules && !edited) startHouseRulesFrom(JSON.parse(target.dataset.rules));
  openWhatApplies();
});
// Points that do not apply just now are sent too, so that they are still there when they do.
form.addEventListener("formdata", ({ formData }) => {
  for (const input of form.querySelectorAll(".points input:disabled")) formData.set(input.name, input.value);
});
openWhatApplies();
