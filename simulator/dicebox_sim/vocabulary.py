"""The values that each field of an event can have in this release."""

from collections.abc import Collection, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Union, get_args, get_origin

from dicebox import events, pins, settings
from dicebox.control.lobby import BOX_OPTIONS
from dicebox.games.registry import FACES, OPTIONS, REFEREES
from dicebox.referee.manners import MANNERS
from dicebox_sim import schema

_OPTION_VALUES = [
    *(value for values in OPTIONS.values() for value in values),
    *range(6),  # beams, volume and brightness
    *MANNERS,
]
# Fields that the schema types as any string, by their names.
_BY_FIELD: dict[str, Collection[object]] = {
    "game": REFEREES,
    "die": FACES,
    "face": [*dict.fromkeys(face for faces in FACES.values() for face in faces)],
    "why": events.WHYS,
    "hint": events.HINTS,
    "option": [*OPTIONS, *BOX_OPTIONS],
    "value": [*dict.fromkeys(_OPTION_VALUES), None],
    "menu": settings.defaults()["menu_cards"][0],
    "gate": [*pins.GATES, None],
    "input": pins.INPUTS,
    "part": [*pins.INPUTS, *pins.GATES, None],
    "keys": settings.KINDS,
}


@cache
def values_of(event: str, field: str) -> Collection[object] | None:
    """For a list, the values of its items. None if they can't be listed, as for a number."""
    return _BY_FIELD.get(field) or _values(schema.EVENTS[event].fields[field])


def _values(hint: object) -> list[object] | None:
    origin, arguments = get_origin(hint), get_args(hint)
    if schema.label_of(hint) == "seat":
        return [*pins.SEATS]
    if origin in (Union, UnionType, list):
        parts = [_values(argument) for argument in arguments]
        return None if None in parts else [value for part in parts for value in part or ()]
    return [True, False] if hint is bool else [None] if hint is NoneType else None


def is_known(event: Mapping[str, object]) -> bool:
    """Whether this release's firmware could have sent the event, and so can draw it."""
    name = str(event["event"])
    if name not in schema.EVENTS:
        return False
    declared = schema.EVENTS[name]
    for field in declared.fields.keys() - declared.optional:
        allowed, value = values_of(name, field), event.get(field)
        items = value if isinstance(value, list) else [value]
        if field not in event or (allowed and any(item not in allowed for item in items)):
            return False
    return True
