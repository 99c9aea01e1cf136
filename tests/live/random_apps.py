"""Seeded Applications of each source type and with each field, and their repository."""

import json

from oracle import Question
from releases import application

SHOWS_ALL = """apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}-{{ .Chart.Name }}, namespace: {{ .Release.Namespace }}}
data:
  values: {{ toJson .Values | quote }}
  kube: {{ .Capabilities.KubeVersion.Version | quote }}
  has: "{{ .Capabilities.APIVersions.Has "a.io/v1" }} {{ .Capabilities.APIVersions.Has "b.io/v1" }}"
"""
DEPLOYMENT = """apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {team: a}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: "example.com/web:1"}]}
"""
PATCH = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {paused: true}}"


def config_map(name):
    return f"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n"


def chart(path, more=""):
    name = path.split("/")[-1]
    return {
        f"{path}/Chart.yaml": f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n{more}",
        f"{path}/values.yaml": "a: default\nnested: {b: default, c: default}\n",
        f"{path}/one.yaml": "a: one\nnested: {b: one}\n",
        f"{path}/env/two.yaml": "a: two\nlist: [1, 2]\n",
        f"{path}/env/shop.yaml": "nested: {c: null}\nbig: 10000000\n",
        f"{path}/values.schema.json": '{"properties": {"count": {"type": "integer"}}}',
        f"{path}/templates/all.yaml": SHOWS_ALL,
        f"{path}/templates/test.yaml": config_map("test") + "  annotations: {helm.sh/hook: test}\n",
        f"{path}/crds/crd.yaml": config_map("among-crds"),
    }


def component(name):
    return f"""apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator: [{{name: {name}, literals: [a=b]}}]
"""


FILES = {
    **chart("charts/plain"),
    **chart("charts/overridden"),
    **chart(
        "charts/top", "dependencies: [{name: plain, version: 1.0.0, repository: 'file://../plain'}]"
    ),
    "charts/overridden/.argocd-source.yaml": json.dumps(
        {
            "path": "elsewhere",
            "helm": {
                "releaseName": None,
                "valuesObject": {"nested": {"b": None, "d": "overridden"}},
                "parameters": [{"name": "p", "value": "1"}],
            },
        }
    ),
    "charts/overridden/.argocd-source-shop.yaml": "helm: {valueFiles: [one.yaml], skipCrds: true}",
    "shared/values.yaml": "a: shared\n",
    "base/kustomization.yaml": "resources: [web.yaml]\n",
    "base/web.yaml": DEPLOYMENT,
    "overlay/kustomization.yml": """resources: [../base]
namePrefix: own-
namespace: own
commonAnnotations: {note: own}
images: [{name: example.com/web, newTag: "2"}]
configMapGenerator: [{name: files, files: [key=data/a.txt], envs: [data/b.env]}]
transformers: [transformer.yaml]
patches: [{target: {kind: Deployment}, patch: '- {op: add, path: /spec/minReadySeconds, value: 1}'}]
""",
    "overlay/transformer.yaml": """apiVersion: builtin
kind: PatchTransformer
metadata: {name: pause}
path: data/pause.yaml
""",
    "overlay/data/pause.yaml": PATCH,
    "overlay/data/a.txt": "a",
    "overlay/data/b.env": "B=b\n",
    "overlay/patch.yaml": PATCH.replace("paused: true", "revisionHistoryLimit: 3"),
    "inflated/kustomization.yaml": """resources: [../base]
helmCharts: [{name: inner, releaseName: r}]
""",
    **chart("inflated/charts/inner"),
    "beside/kustomization.yaml": """resources: [../base/web.yaml]
helmGlobals: {chartHome: ../charts}
helmCharts: [{name: plain, releaseName: r, valuesFile: ../shared/values.yaml}]
""",
    "labelled/kustomization.yaml": "resources: [../base]\n",
    "labelled/.argocd-source.yaml": "kustomize: {commonLabels: {from: file}, nameSuffix: -file}",
    "components/one/kustomization.yaml": component("one"),
    "components/two/kustomization.yaml": component("two"),
    "plain/a.yaml": config_map("a") + "---\n# nothing\n---\n" + config_map("a2"),
    "plain/b.json": '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "b"}}',
    "plain/c.sealed": config_map("c"),
    "plain/.hidden.yml": config_map("hidden"),
    "plain/skipped.yaml": "# +argocd:skip-file-rendering\n" + config_map("{{ x }}"),
    "plain/notes.yaml": "just: [some, values]\n",
    "plain/README.md": "# Not: a: manifest\n",
    "plain/sub/list.yaml": "apiVersion: v1\nkind: List\nitems:\n"
    "- {apiVersion: v1, kind: ConfigMap, metadata: {name: listed}}\n",
    "plain/sub/chart/Chart.yaml": "apiVersion: v2\nname: nested\n",
    "plain/sub/chart/templates/part.yaml": '{{ include "part" . }}\n',
}
LINKS = {
    "plain/dangling.yaml": "gone.yaml",
    "plain/linked.yaml": "../base/web.yaml",
    "plain/up": "../base",
}

VALUES = [
    "x",
    "1",
    "true",
    "null",
    "a,b",
    "a\\,b",
    "{a,b}",
    "$ARGOCD_APP_NAME-${ARGOCD_APP_NAMESPACE}",
]
VALUES += ["$$HOME $HOME $KUBE_VERSION", "", 'ü "q"', "$ARGOCD_APP_SOURCE_PATH"]
VERSIONS = {"kubeVersion": ["1.30", "v1.31.4-eks"], "apiVersions": [["b.io/v1"], []]}
HELM_FIELDS = {
    "releaseName": ["other"],
    "namespace": ["elsewhere"],
    "values": ["a: inline\nnested: {c: null}", "count: text"],
    "valuesObject": [{"a": "object", "nested": {"b": 1.5, "e": [True, 10**7]}}, {}],
    "valueFiles": [
        ["one.yaml", "env/two.yaml", "one.yaml"],
        ["env/*.yaml", "env/shop.yaml"],
        ["**/t*.yaml"],
        ["/shared/values.yaml", "../../shared/values.yaml", "one.yaml"],
        ["env/$ARGOCD_APP_NAME.yaml"],
        ["gone.yaml", "one.yaml"],
        ["$values/shared/values.yaml", "one$OTHER.yaml"],
        ["$other/shared/values.yaml"],
    ],
    "fileParameters": [[{"name": "file", "path": "one.yaml"}]],
    **dict.fromkeys(("ignoreMissingValueFiles", "skipCrds", "skipTests"), [True, True, False]),
    **dict.fromkeys(("skipSchemaValidation", "passCredentials"), [True]),
    "version": ["v3"],
    **VERSIONS,
}
KUSTOMIZE_FIELDS = {
    "namePrefix": ["p-"],
    "nameSuffix": ["-s"],
    "namespace": ["elsewhere"],
    "images": [["example.com/web:3"], ["example.com/web=example.com/other:$ARGOCD_APP_NAME"]],
    "replicas": [[{"name": "web", "count": 2}], [{"name": "web", "count": "0"}]],
    "commonLabels": [{"team": "b"}, {"app.kubernetes.io/name": "$ARGOCD_APP_NAME", "v": "1.10"}],
    "commonAnnotations": [{"note": "new"}, {"url": "https://example.com/$ARGOCD_APP_NAME, x"}],
    "patches": [
        [{"patch": PATCH.replace("paused: true", "minReadySeconds: 5")}],
        [{"path": "patch.yaml"}],
        [{"target": {"name": "web"}, "patch": "- {op: add, path: /spec/replicas, value: 7}"}],
    ],
    "components": [["../components/two", "../components/one"], ["../components/one", "../gone"]],
    **dict.fromkeys(("forceCommonLabels", "forceCommonAnnotations"), [True]),
    **dict.fromkeys(("labelWithoutSelector", "labelIncludeTemplates"), [True]),
    **dict.fromkeys(("commonAnnotationsEnvsubst", "ignoreMissingComponents"), [True]),
    **VERSIONS,
}
DIRECTORY_FIELDS = {
    "recurse": [True, True, False],
    "include": ["*.yaml", "{a.yaml,sub/*}", "{*.{json,sealed},[ab].yaml}"],
    "exclude": ["sub/chart/**", "?.yaml"],
    "disableExtensionFilter": [True],
}
KUSTOMIZATIONS = ["base", "overlay", "overlay", "inflated", "beside", "labelled"]


def some_of(random, fields, share=0.3):
    return {
        name: random.choice(choices) for name, choices in fields.items() if random.random() < share
    }


def helm_source(random):
    helm = some_of(random, HELM_FIELDS)
    helm["parameters"] = [
        {"name": name, "value": random.choice(VALUES), "forceString": random.random() < 0.3}
        for name in random.sample(["a", "nested.b", "list[0]", "x\\.y"], random.randrange(3))
    ]
    return {"path": f"charts/{random.choice(['plain', 'overridden', 'top'])}", "helm": helm}


def kustomize_source(random):
    return {
        "path": random.choice(KUSTOMIZATIONS),
        "kustomize": some_of(random, KUSTOMIZE_FIELDS, 0.25),
    }


def directory_source(random):
    return {"path": "plain", "directory": some_of(random, DIRECTORY_FIELDS, 0.5)}


def random_app(random, url):
    git = {"repoURL": url, "targetRevision": "HEAD"}
    source = git | random.choice([helm_source, kustomize_source, directory_source])(random)
    if random.random() < 0.2:
        source.setdefault(random.choice(["helm", "kustomize", "directory"]), {})
    lending = {"path": "charts/plain", "helm": {"valueFiles": ["$values/shared/values.yaml"]}}
    spec = random.choice(
        [{"source": source}] * 6
        + [
            {"sources": [source, git | lending, git | {"ref": "values"}]},
            {
                "sourceHydrator": {
                    "drySource": source,
                    "syncSource": {"targetBranch": "out", "path": "out"},
                }
            },
        ]
    )
    return Question(
        application(random.choice(["shop", "till"]), **spec),
        {"kustomize.buildOptions": "--enable-helm --load-restrictor LoadRestrictionsNone"},
        apiVersions=random.choice([[], ["a.io/v1"]]),
    )
