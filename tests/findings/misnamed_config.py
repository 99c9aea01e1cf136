from finding_test import ReleaseTest
from releases import app


class MisnamedConfig(ReleaseTest):
    EXAMPLE = "any command, in a folder that has that file and no `.hook2wave.yaml`"

    def test_it_warns_unless_a_config_is_read(self):
        self.write(".hook2wave.yml", "rules: []")
        self.assertIn(".hook2wave.yaml [misnamed-config]", self.hook2wave([app()]).stderr)
        self.assertEqual(self.found([app()], "--config", ".hook2wave.yml"), [])
