// The forms that the bot opens.

import { byId, element } from "./dom.js";

const dialog = byId("form");
const form = dialog.querySelector("form");

/** Show a form, and hand its values to `submit`, by field. */
export function openForm({ title, fields }, submit) {
  byId("form-title").textContent = title;
  byId("form-fields").replaceChildren(...fields.map(drawField));
  form.onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    submit(Object.fromEntries(new FormData(form)));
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
