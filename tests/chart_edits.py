"""Applies what `patches --for chart` prints to a chart's templates, as its owner would."""

import re
import shutil

from support import ROOT


def example_charts(folder):
    yield shutil.copytree(ROOT / "examples/chart", folder / "shop")
    (folder / "cnpg/templates").mkdir(parents=True)
    (folder / "cnpg/Chart.yaml").write_text("{apiVersion: v2, name: cnpg, version: 1.0.0}")
    shutil.copy(ROOT / "examples/cnpg/input.yaml", folder / "cnpg/templates")
    yield folder / "cnpg"


def mend_document(text, edits):
    if "in place of the helm.sh/hook ones" in edits:
        text = re.sub(r"(?m)^    helm.sh/hook.*\n", "", text)
    if "\n  annotations:\n" not in text:
        text = re.sub(r"(?m)^metadata:\n", "metadata:\n  annotations:\n", text)
    lines = "".join(re.findall(r"(?m)^    .*\n", edits))
    text = text.replace("\n  annotations:\n", f"\n  annotations:\n{lines}", 1)
    for key in re.findall(r"leave out spec\.(\w+)", edits):
        text = re.sub(
            rf"(?m)^  {key}:.*\n", r"  {{- if not $.Values.argocd }}\n\g<0>  {{- end }}\n", text
        )
    return text


def mend_chart(chart, printed):
    """The release's name must be shop."""
    for section in printed.split("\n== ")[1:]:
        template, *blocks = section.split("\n  # ")
        path = chart / template.strip().split("/", 1)[1]
        documents = path.read_text().split("---\n")
        for block in blocks:
            kind, name = block.split(":")[0].split("/")
            wanted = f"kind: {kind}\nmetadata:\n  name: {name}\n"
            (index,) = (
                i
                for i, d in enumerate(documents)
                if wanted in d.replace("{{ .Release.Name }}", "shop")
            )
            documents[index] = mend_document(documents[index], block)
        path.write_text("---\n".join(documents))
