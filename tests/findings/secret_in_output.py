import base64

from finding_test import ReleaseTest
from releases import app, secret, thing

OUT = ("--output-dir", "out")
SOPS = "ENC[AES256_GCM,data:Tr7o,iv:1=,tag:k=,type:str]"


def holding(**values):
    return [app(), thing("Secret", "x", stringData=values)]


class SecretInOutput(ReleaseTest):
    EXAMPLE = "any Secret with `data`, under `--output-dir`"

    def test_it_is_refused_before_anything_is_written(self):
        said = self.refuses("[secret-in-output]", [secret("x"), secret("z", "test")], *OUT).stderr
        self.assertRegex(said, r"Secret/x, Secret/z .*\n  help: .*--allow-secrets\n")
        self.assertNotIn("hunter2", said)
        self.assertFalse((self.folder / "out").exists())

    def test_a_flag_or_the_config_lets_it_through(self):
        config = {"ignore": [{"finding": "secret-in-output", "match": {"name": "x"}}]}
        self.assertEqual(self.hook2wave([secret("x")], *OUT, config=config).stderr, "")
        self.refuses("Secret/z", [secret("x"), secret("z")], *OUT, config=config)
        self.assertEqual(
            self.hook2wave([secret("x"), secret("z")], *OUT, "--allow-secrets").stderr, ""
        )

    def test_only_a_value_that_the_folder_lacks_counts(self):
        self.hook2wave(holding(a="one", b="two"), *OUT, "--allow-secrets")
        for values in ({"a": "one", "b": "new"}, {"a": "one", "b": "two", "c": "new"}):
            self.refuses("[secret-in-output]", holding(**values), *OUT)
        self.hook2wave(holding(b="two", a="one", c=""), *OUT)
        self.hook2wave(holding(a="one"), *OUT)

    def test_encrypted_values_pass(self):
        named = base64.b64encode(b"<path:kv/data/shop#password>").decode()
        self.hook2wave(
            [thing("Secret", "z", data={"a": SOPS, "b": named})], "--output-dir", "other"
        )
        self.hook2wave([*holding(a=SOPS, b="vault:kv/shop#key"), thing("SealedSecret", "x")], *OUT)
        for plain in (f"{SOPS}\npassword: [a]", "vault: hunter2"):
            self.refuses("[secret-in-output]", holding(a=SOPS, b=plain), *OUT)
