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
  const { id, value, placeholder, required } = field;
  const properties = { name: id, value, placeholder, required, maxLength: field.max_length, autocomplete: "off" };
  return element(
    "label",
    {},
    element("span", { className: required ? "required" : "" }, field.label),
    field.description && element("small", {}, field.description),
    element(field.multiline ? "textarea" : "input", properties),
  );
}

byId("form-cancel").addEventListener("click", () => dialog.close());
