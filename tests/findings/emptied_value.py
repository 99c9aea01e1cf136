from finding_test import ReleaseTest
from releases import thing


class EmptiedValue(ReleaseTest):
    EXAMPLE = "a Secret whose template calls `lookup` if `.Release.IsUpgrade`"

    def test_a_pipe_has_no_install_to_compare_with(self):
        """tests/integration/test_second_render.py has the wrapper's and the plugin's cases."""
        self.assertEqual(self.found([thing("Secret", "x", data=None)], "--operation=upgrade"), [])
