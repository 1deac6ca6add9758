"""Valid JSON of every kind, ways to damage it, and the schema's verdict on the result."""

from functools import cache

from jsonschema import Draft202012Validator

import jackpot as jp
from jackpot import codec
from support.format_samples import FOLDER

DELETE = object()


@cache
def _validator(name):
    schema = codec.schema()
    if name is not None:
        schema = {"$defs": schema["$defs"], "$ref": f"#/$defs/{name}"}
    return Draft202012Validator(schema)


def fits(data, name=None):
    """Whether the schema accepts data: as one of its definitions, or else as a whole."""
    return _validator(name).is_valid(data)


def sample_states():
    return [
        codec.loads(path.read_bytes(), jp.GameState) for path in sorted(FOLDER.glob("*.*.json"))
    ]


def one_of_each():
    """A value of each class that the codec takes. The state and views are of a beat."""
    state = codec.loads((FOLDER / "arranged.10.json").read_bytes(), jp.GameState)
    record = jp.Record.loads((FOLDER / "arranged.jsonl").read_bytes())
    values = [event for sample in sample_states() for event in sample.events]
    values += [jp.Pass(0, "QH"), jp.Concede("A"), *(action for _, action in record.actions)]
    values += [state, state.rules, jp.spectate(state), jp.reveal(state), jp.observe(state, 2)]
    return list({type(value): value for value in values}.values())


def paths(data, each_item=True):
    """The path to every value in some data, the empty one included."""
    yield ()
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data))[: None if each_item else 1]:
            yield from ((key, *rest) for rest in paths(data[key], each_item))


def changed(data, path, value):
    """A copy, with the value at a path replaced or deleted."""
    if not path:
        return None if value is DELETE else value
    copy = data.copy()
    if len(path) == 1 and value is DELETE:
        del copy[path[0]]
    else:
        copy[path[0]] = changed(data[path[0]], path[1:], value)
    return copy
