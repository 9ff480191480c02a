"""Usage: validate.py SCHEMA FILE...   Prints, as JSON, the faults that a real validator finds in each file."""
import json
import pathlib
import sys

import jsonschema
from ruamel.yaml import YAML


def with_text_keys(value):
    """As editors do, since a YAML key may be a number."""
    if isinstance(value, dict):
        return {str(key): with_text_keys(item) for key, item in value.items()}
    return [with_text_keys(item) for item in value] if isinstance(value, list) else value


def read(path):
    text = pathlib.Path(path).read_text(encoding="utf-8")
    return json.loads(text) if path.endswith(".json") else with_text_keys(YAML(typ="safe", pure=True).load(text))


def faults(validator, path):
    errors = validator.iter_errors(read(path))
    return ["/".join(map(str, error.absolute_path)) + ": " + error.message[:200] for error in errors]


schema = read(sys.argv[1])
jsonschema.Draft7Validator.check_schema(schema)
resolver = jsonschema.RefResolver(pathlib.Path(sys.argv[1]).resolve().as_uri(), schema)
validator = jsonschema.Draft7Validator(schema, resolver=resolver)
print(json.dumps({path: faults(validator, path) for path in sys.argv[2:]}))
