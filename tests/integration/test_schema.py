"""config/schema.json and the decoder accept the same configs."""

import json
import re

import jsonschema
import yaml

from releases import app
from support import ROOT, Test

SCHEMA = json.loads((ROOT / "config/schema.json").read_text())
DEFINITIONS = SCHEMA["definitions"]
# Where each mapping sits in a config, and the schema of its keys.
PLACES = [
    (lambda keys: keys, SCHEMA),
    (lambda keys: {"rules": [{"match": {}, **keys}]}, DEFINITIONS["rule"]),
    (lambda keys: {"rules": [{"match": keys}]}, DEFINITIONS["match"]),
    (lambda keys: {"ignore": [{"finding": "twin", **keys}]}, DEFINITIONS["ignore"]),
]
VALUES = [None, True, 1, 2, "1", "-3", "010", "word", "a,b", "pre-*", [], ["test"], [[]], {}]
VALUES += [{"kind": "Job"}, {"a b": "c"}, {"a": None}, {"a": ["b"]}, [{"match": {}}], [{}]]


def enumerated(node):
    if isinstance(node, dict):
        return node.get("enum", []) + enumerated(list(node.values()))
    return [word for item in node for word in enumerated(item)] if isinstance(node, list) else []


class Schema(Test):
    def agree(self, config):
        done = self.hook2wave([app()], "explain", config=json.dumps(config), status=None)
        valid = jsonschema.Draft7Validator(SCHEMA).is_valid(config)
        self.assertEqual(done.returncode, 0 if valid else 2, (config, done.stderr))
        return valid

    def test_every_key_takes_the_same_values(self):
        for name in ("true", "1", "2", "-3", "010", "word", "a,b", "a", "b", "pre-*", "test"):
            self.write(name, "")  # for `extends`
        for place, schema in PLACES:
            for key, own in schema["properties"].items():
                words = enumerated([own, DEFINITIONS.get(key, {})])
                verdicts = {self.agree(place({key: value})) for value in VALUES + words}
                self.assertEqual(verdicts, {True, False}, key)

    def test_the_decoder_knows_no_word_that_the_schema_lacks(self):
        decoder = (ROOT / "src/config/decode.c").read_text()
        words = set(re.findall(r'"([A-Za-z-]{2,})"', decoder))
        known = set(enumerated(SCHEMA)) | {
            key for _, schema in PLACES for key in schema["properties"]
        }
        known |= SCHEMA["properties"]["argocd"]["properties"].keys()
        self.assertGreater(len(words), 15)
        self.assertEqual(words - known, set())

    def test_shipped_configs_are_valid(self):
        paths = [
            ROOT / "config/default.yaml",
            *ROOT.glob("examples/*/config.yaml"),
            ROOT / "examples/chart/.hook2wave.yaml",
        ]
        for path in paths:
            self.assertTrue(self.agree(yaml.safe_load(path.read_text())), path)
