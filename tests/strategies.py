"""JSON that fits a type, for hypothesis, with the names that a game knows wherever a name is wanted."""

from functools import cache

from hypothesis import settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

ODD_VALUES = st.sampled_from(
    [None, True, -1, 0, 0.5, 1e308, 10**30, "", "H1", "Z99", "\ud800", "\0", "x" * 999, [], {}, [[1, 2]] * 4]
)
_MODEL_FIELDS = {"id", "actor", "subject", "target", "hero", "zombie", "prey", "by", "pairs"}
# No text that is an address or a camera's number, so that no test opens one.
_TEXTS = st.sampled_from(["Yard", "Zażółć", "", "a;=1", "..", "W" * 40])
_MARKERS = st.sampled_from(["Z1", "Z2", "Z9", "Z999", "H1", "H2", "H9"])
_LONGEST_LIST = 4


def share_of_examples(share):
    """For a slow test, which gets only this share of the profile's examples."""
    return settings(max_examples=round(share * settings.default.max_examples))


def fitting(kind, models=("H1", "Z1")):
    return _fitting(kind, tuple(models))


@cache
def _fitting(kind, models):
    schema = _schema_of(kind)
    return _Fitting(schema.get("$defs", {}), st.sampled_from(models)).values(schema)


@cache
def _schema_of(kind):
    return TypeAdapter(kind).json_schema()


class _Fitting:
    def __init__(self, definitions, models):
        self._definitions, self._models = definitions, models

    def values(self, schema, field=""):
        if "$ref" in schema:
            return self.values(self._definitions[schema["$ref"].split("/")[-1]], field)
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            return st.one_of([self.values(choice, field) for choice in choices])
        if "const" in schema or "enum" in schema:
            return st.sampled_from(schema.get("enum") or [schema["const"]])
        match schema["type"]:
            case "object":
                return self._objects(schema)
            case "array":
                return self._arrays(schema, field)
            case "string":
                return self._strings(field).filter(lambda text: len(text) >= schema.get("minLength", 0))
            case "integer":
                return st.integers(schema.get("minimum", 0), schema.get("maximum", 9))
            case "number":
                return _numbers(schema)
            case "boolean":
                return st.booleans()
        return st.none()

    def _strings(self, field):
        if field in _MODEL_FIELDS:
            return self._models
        return _MARKERS if "marker" in field else _TEXTS

    def _objects(self, schema):
        fields = {name: self.values(each, name) for name, each in schema.get("properties", {}).items()}
        required = {name: fields.pop(name) for name in [*schema.get("required", []), "do"] if name in fields}
        return st.fixed_dictionaries(required, optional=fields)

    def _arrays(self, schema, field):
        if "prefixItems" in schema:
            return st.tuples(*(self.values(item, field) for item in schema["prefixItems"])).map(list)
        longest = min(schema.get("maxItems", _LONGEST_LIST), _LONGEST_LIST)
        return st.lists(
            self.values(schema["items"], field), min_size=schema.get("minItems", 0), max_size=longest
        )


def _numbers(schema):
    """With no limits of its own, it is about the size of a table."""
    least = schema.get("minimum", schema.get("exclusiveMinimum", -2))
    most = schema.get("maximum", schema.get("exclusiveMaximum", 50))
    return st.floats(
        least, most, exclude_min="exclusiveMinimum" in schema, exclude_max="exclusiveMaximum" in schema
    )


@st.composite
def with_one_value_changed(draw, content, values=ODD_VALUES):
    """A copy of some JSON, in which one value at any depth is another."""
    if not (isinstance(content, dict | list) and content):
        return draw(values)
    place = draw(st.sampled_from(list(content) if isinstance(content, dict) else range(len(content))))
    changed = content.copy()
    changed[place] = draw(with_one_value_changed(content[place], values))
    return changed
