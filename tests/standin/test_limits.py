"""The stand-in must object where Discord would, or the tests that rely on it prove less than they seem to."""

import pytest

from tests.standin.forms import answers_to
from tests.standin.limits import command_faults, message_faults


def _buttons(*buttons):
    return {"components": [{"type": 1, "components": [{"type": 2} | button for button in buttons]}]}


@pytest.mark.parametrize(
    ("message", "most"),
    [
        (lambda n: {"content": "x" * n}, 2000),
        (lambda n: {"embeds": [{"description": "x" * 3000}, {"description": "x" * (n - 3000)}]}, 6000),
        (lambda n: {"embeds": [{"fields": [{"name": "x", "value": "x" * n}]}]}, 1024),
        (lambda n: {"embeds": [{"fields": [{"name": "x", "value": "x"}] * n}]}, 25),
        (lambda n: {"choices": [{"name": "x", "value": "x"}] * n}, 25),
        (lambda n: _buttons({"label": "x" * n}), 80),
        (lambda n: _form(_menu("Bow"), label="x" * n), 45),
        (lambda n: _form(_menu("x" * n)), 100),
        (lambda n: _buttons({"custom_id": "x" * n}), 100),
        (lambda n: _buttons(*[{"custom_id": "x"}] * n), 1),
    ],
)
def test_a_message_may_reach_a_limit_but_not_pass_it(message, most):
    assert [len(list(message_faults(message(size), {}))) for size in (most, most + 1)] == [0, 1]


def test_required_options_come_first():
    options = [{"name": "a", "required": True}, {"name": "b"}]
    assert not list(command_faults([{"name": "x", "options": options}]))
    assert list(command_faults([{"name": "x", "options": options[::-1]}]))


def _form(field, label="Weapon"):
    return {"title": "Attack", "components": [{"type": 18, "label": label, "component": field}]}


def _menu(*labels, default=None):
    options = [{"label": label, "value": label.lower()[:9], "default": label == default} for label in labels]
    return {"type": 3, "custom_id": "weapon", "options": options}


@pytest.mark.parametrize(
    ("given", "sent"),
    [({}, ["bow"]), ({"Weapon": "Sw"}, ["sword arm"]), ({"weapon": "Sword"}, ["sword"]), ({"weapon": ""}, [])],
)
def test_a_menu_in_a_form_is_answered_by_label_or_keeps_its_default(given, sent):
    assert answers_to(_form(_menu("Sword arm", "Sword", "Bow", default="Bow")), given) == {"weapon": sent}
