"""`python -m tests.contract` writes the page's types from the routes. `--check` only compares them."""

import difflib
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

from flask import Flask
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from rules.commands import AnyCommand
from rules.commands.command import Checked
from server.web.exchange import Answer, Body, Nothing
from server.web.routes import BLUEPRINTS

TYPES = Path(__file__).parents[1] / "server/page/js/contract.d.ts"
_BANNER = "// What the server sends and takes. `python -m tests.contract` writes this from server/web/routes."
_PAGES_NAMES = {"Button": "CardButton", "Camera": "Webcam"}


class _SchemaForThePage(GenerateJsonSchema):
    def normalize_name(self, name):
        name = super().normalize_name(name)
        return _PAGES_NAMES.get(name, name.removeprefix("_").removesuffix("Json"))

    def field_title_should_be_set(self, schema):
        """A title would give every field a type of its own."""
        return False

    def field_is_required(self, field, total):
        """An answer holds all its fields, those with a default too."""
        return field.get("required", total)

    def default_schema(self, schema):
        """A default beside a named type would make a copy of that type."""
        return self.generate_inner(schema["schema"])

    def model_schema(self, schema):
        found, model = super().model_schema(schema), schema["cls"]
        if issubclass(model, Body | Checked):
            fields = model.model_fields.items()
            found["required"] = [name for name, field in fields if field.is_required() or name == "do"]
        return found

    def list_schema(self, schema):
        return _of_any_length(super().list_schema(schema))

    def tuple_schema(self, schema):
        """The generator knows tuples only as older drafts of JSON Schema spell them."""
        found = super().tuple_schema(schema)
        if "prefixItems" not in found:
            return _of_any_length(found)
        found["items"] = found.pop("prefixItems")
        return found


def _of_any_length(array):
    return {key: value for key, value in array.items() if key not in ("minItems", "maxItems")}


def json_routes():
    """Each as its method, its path below /api/, its body's type and its answer's type."""
    app = Flask(__name__, static_folder=None)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    for rule in sorted(app.url_map.iter_rules(), key=str):
        hints = get_type_hints(app.view_functions[rule.endpoint])
        if get_origin(hints["return"]) is Answer:
            [method], [answer] = rule.methods - {"HEAD", "OPTIONS"}, get_args(hints["return"])
            yield method, rule.rule.removeprefix("/api/"), hints.get("body", Nothing), answer


def schema():
    routes = list(json_routes())
    kinds = [AnyCommand, *(kind for _, _, body, answer in routes for kind in (body, answer))]
    found, shared = TypeAdapter.json_schemas(
        [(kind, "serialization", TypeAdapter(kind)) for kind in kinds], schema_generator=_SchemaForThePage
    )
    of, named = {kind: each for (kind, _), each in found.items()}, shared["$defs"]
    for definition in named.values():
        del definition["title"]
    # Commands go by their `do`, and names of their own would clash with the answers' and the browser's.
    named["Command"] = {"oneOf": [named.pop(one["$ref"].split("/")[-1]) for one in of[AnyCommand]["oneOf"]]}
    for definition in named.values():
        for name, field in definition.get("properties", {}).items():
            if field.get("discriminator", {}).get("propertyName") == "do":
                definition["properties"][name] = {"$ref": "#/$defs/Command"}
    gets = {path: of[answer] for method, path, _, answer in routes if method == "GET"}
    posts = {
        path: _object({"body": of[body], "answer": of[answer]})
        for method, path, body, answer in routes
        if method == "POST"
    }
    return {"title": "Routes", **_object({"get": _object(gets), "post": _object(posts)}), "$defs": named}


def _object(properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


def declarations():
    text = _npx(
        "-p",
        "json-schema-to-typescript@15",
        "json2ts",
        "--no-additionalProperties",
        "--bannerComment=",
        given=json.dumps(schema()),
    )
    text = re.sub(r'"(\S*<\S*)":', _as_pattern, text)
    # With nothing exported, every module of the page knows these names without importing them.
    text = re.sub(r"^export ", "", text, flags=re.MULTILINE)
    return _npx("prettier@3", "--stdin-filepath", str(TYPES), given=f"{_BANNER}\n\n{text}")


def _as_pattern(path):
    """Flask's models/<model_id> becomes a key that any such path fits."""
    return "[path: `" + re.sub(r"<[^>]*>", "${string}", path[1]) + "`]:"


def _npx(*arguments, given):
    command = [shutil.which("npx") or sys.exit("This needs npx; install Node.js."), "--yes", *arguments]
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


if __name__ == "__main__":
    wanted = declarations()
    if "--check" not in sys.argv:
        TYPES.write_text(wanted, encoding="utf-8", newline="\n")
    elif (kept := TYPES.read_text(encoding="utf-8")) != wanted:
        print(*difflib.unified_diff(kept.splitlines(), wanted.splitlines(), lineterm=""), sep="\n")
        sys.exit(f"{TYPES.name} no longer matches the routes; run python -m tests.contract.")
