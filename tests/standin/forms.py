"""A form as its user sees it and fills it in. The in-process tests use this too."""

_RADIO_GROUP = 21


def fields_of(modal):
    """Its text boxes and menus, by label."""
    return {part["label"]: part["component"] for part in modal["components"] if "component" in part}


def default_of(field):
    """A box's text, or the label of a menu's preselected entry. It is empty if there is neither."""
    preselected = (option["label"] for option in field.get("options", []) if option.get("default"))
    return next(preselected, field.get("value") or "")


def answers_to(modal, given):
    """Each field's key and what Discord sends for it. `given` names fields by key or by label."""
    given, answers = dict(given), {}
    for label, field in fields_of(modal).items():
        key = field["custom_id"]
        answer = str(given.pop(key, given.pop(label, default_of(field))))
        answers[key] = _chosen(field, answer) if "options" in field else answer
    assert not given, f"the form has no field {list(given)}"
    return answers


def _chosen(menu, label):
    """The entry with this label, or else the first that begins so. An empty label chooses nothing."""
    values = {option["label"]: option["value"] for option in menu["options"] if option["label"].startswith(label)}
    assert values, f"no {label!r} among {[option['label'] for option in menu['options']]}"
    value = values.get(label, next(iter(values.values()))) if label else None
    if menu["type"] == _RADIO_GROUP:
        return value
    return [] if value is None else [value]
