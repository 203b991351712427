// The forms that the bot opens.

import { byId, element } from "./dom.js";

const dialog = byId("form");
const form = dialog.querySelector("form");
const submitButton = byId("form-submit");
const note = byId("form-mistake");

/** Show a form, and hand its values to `submit`, by field. If that fails, the form stays open with all that was typed. */
export function openForm({ title, fields }, submit) {
  byId("form-title").textContent = title;
  byId("form-fields").replaceChildren(...fields.map(drawField));
  note.hidden = true;
  form.onsubmit = async (event) => {
    event.preventDefault();
    submitButton.disabled = true;
    const answer = await submit(Object.fromEntries(new FormData(form))).finally(() => (submitButton.disabled = false));
    note.textContent = answer.mistake ?? "";
    note.hidden = !answer.mistake;
    if (!answer.mistake && !answer.form) dialog.close();
  };
  dialog.showModal();
}

function drawField(field) {
  const label = element("span", { className: field.required ? "required" : "" }, field.label);
  return element("label", {}, label, field.entries.length > 0 ? drawMenu(field) : drawTextBox(field));
}

function drawTextBox({ id, value, placeholder, required, multiline, max_length }) {
  const properties = { name: id, value, placeholder, required, maxLength: max_length, autocomplete: "off" };
  return element(multiline ? "textarea" : "input", properties);
}

function drawMenu({ id, value, placeholder, required, entries }) {
  const blank = !(required && value) && new Option(placeholder || "Choose", "");
  const options = entries.map((entry) => new Option(entry.label, entry.value));
  return Object.assign(element("select", { name: id, required }, blank, options), { value });
}

byId("form-cancel").addEventListener("click", () => dialog.close());
