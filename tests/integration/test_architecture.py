"""What docs/architecture.md claims of the source."""

import functools
import graphlib
import re
import subprocess

from support import PROGRAM, ROOT, Test
from tables import COMMANDS, FINDINGS

LAYERS = "base yaml k8s evidence findings config plan passes engines wording release output render"
LAYERS += " cmp app run diff audit report cli"
SOURCES = sorted(ROOT.glob("src/**/*.c"))
PASSES = sorted(ROOT.glob("src/passes/*/*.c"))


@functools.cache
def symbols(source, which):
    compiled = PROGRAM.parent / source.relative_to(ROOT).with_suffix(".o")
    listing = subprocess.check_output(["nm", "-Pg", compiled], text=True)
    rows = [line.split() for line in listing.splitlines()]
    return {row[0] for row in rows if (row[1] == "U") == (which == "used")}


def sources_used_by(source):
    return {other for other in SOURCES if symbols(source, "used") & symbols(other, "defined")}


def users_of(*names):
    """The files that call one of those functions, as "folder/file"."""
    used = (path for path in SOURCES if symbols(path, "used") & set(names))
    return {str(path.relative_to(ROOT / "src").with_suffix("")) for path in used}


def folders_of(files):
    return {name.split("/")[0] for name in files}


class Architecture(Test):
    def test_layers_include_only_those_below(self):
        order = LAYERS.split()
        for path in [*SOURCES, *ROOT.glob("include/**/*.h")]:
            own = order.index(path.relative_to(ROOT).parts[1])
            for layer in re.findall(r'#include "(\w+)/', path.read_text()):
                self.assertLessEqual(order.index(layer), own, path)
            self.assertEqual("<libfyaml.h>" in path.read_text(), path == ROOT / "src/yaml/parse.c")

    def test_no_files_call_each_other_in_a_circle(self):
        graphlib.TopologicalSorter({path: sources_used_by(path) for path in SOURCES}).prepare()

    def test_a_finding_s_id_file_function_and_test_share_one_name(self):
        for finding in FINDINGS:
            name = finding.id.replace("-", "_")
            (source,) = ROOT.glob(f"src/*/**/{name}.c")
            self.assertIn(name, symbols(source, "defined"))
            self.assertIn("class ", (ROOT / f"tests/findings/{name}.py").read_text())
        self.assertEqual(len(list(ROOT.glob("tests/findings/*.py"))), len(FINDINGS))

    def test_no_pass_calls_another(self):
        names = {finding.id.replace("-", "_") for finding in FINDINGS}
        for path in PASSES:
            self.assertFalse(names & {other.stem for other in sources_used_by(path)}, path)

    def test_a_pass_knows_no_engine_writes_no_step_and_frees_nothing(self):
        forbidden = (
            r"[.>]engine\b|REACH_|SEVERITY_|plan_is_as_is|writable[.(]|\(struct step \*\)|free\("
        )
        for path in PASSES:
            self.assertNotRegex(path.read_text(), forbidden, path)

    def test_only_the_driver_reads_plans_and_rewrites_a_release(self):
        steps = "release_init release_read pipeline_run rewrite_release render_read"
        self.assertEqual(folders_of(users_of(*steps.split())), {"run"})
        self.assertEqual(folders_of(users_of("config_load_defaults", "matcher_init")), {"run"})

    def test_only_render_runs_programs(self):
        self.assertEqual(users_of("execvp", "execv", "system", "popen"), {"render/child"})
        self.assertEqual(folders_of(users_of("child_run", "helm_run")), {"render"})

    def test_only_a_new_process_changes_its_folder_or_environment(self):
        changers = users_of("chdir", "setenv", "unsetenv", "putenv")
        self.assertEqual(changers, {"render/child", "audit/workers"})

    def test_only_the_wrapper_reads_a_command_line_of_helm_s(self):
        self.assertEqual(users_of("wrapper_read"), {"cli/under_argo"})

    def test_results_are_data_until_a_report_prints_them(self):
        self.assertEqual(folders_of(users_of("page_add", "page_flush")), {"report", "cli"})
        for path in ROOT.glob("src/report/*.c"):
            self.assertNotRegex(path.read_text(), r"struct plan (all|\w+ =)|\(struct plan\)\{")
            self.assertFalse({"mem_sort", "plan_report"} & symbols(path, "used"), path)

    def test_recording_a_finding_names_no_id(self):
        self.assertNotRegex((ROOT / "src/plan/record.c").read_text(), r"\bFINDING_")

    def test_no_pass_reads_the_findings_of_another(self):
        for path in PASSES:
            self.assertNotIn("->findings", path.read_text(), path)

    def test_each_command_has_a_test_file_of_its_name(self):
        for command in COMMANDS:
            name = command.word.replace("-", "_") or "rewrite"
            self.assertTrue((ROOT / f"tests/integration/test_{name}.py").exists(), name)
