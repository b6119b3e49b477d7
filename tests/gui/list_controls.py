"""Prints, as JSON, the controls that AT-SPI finds on the screen."""

import json
from collections.abc import Iterator
from typing import Any

import pyatspi

ROLES = {
    "push button",
    "button",
    "toggle button",
    "check box",
    "switch",
    "radio button",
    "slider",
    "spin button",
    "combo box",
    "text",
    "entry",
}


def controls(node: Any) -> Iterator[dict[str, object]]:
    """A control that is made of others counts as one, and may leave the focus to them."""
    if node.getRoleName() not in ROLES:
        for child in node:
            yield from controls(child)
    else:
        yield {
            "role": node.getRoleName(),
            "name": node.name,
            "parent": node.parent.name,
            "focusable": takes_focus(node),
        }


def takes_focus(node: Any) -> bool:
    return bool(node.getState().contains(pyatspi.STATE_FOCUSABLE)) or any(map(takes_focus, node))


print(json.dumps(list(controls(pyatspi.Registry.getDesktop(0)))))
