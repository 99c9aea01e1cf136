"""Seeded ApplicationSets, and the repository and the clusters that they name."""

import base64

from oracle import Question

FILES = {
    "apps/Shop_One/config.yaml": "tier: gold\nsize: 3\nratio: 0.5\ndb: {host: a, ports: [1, 2]}\n",
    "apps/till/config.yaml": "tier: basic\nsize: 10000000\nenabled: yes\ndb: {host: b}\n"
    "nothing: null\n",
    "apps/till/deep/config.yaml": "- {tier: a, size: 1}\n- {tier: b, size: 2}\n",
    "apps/till/config.json": '{"tier": "json", "text": "{{ .tier }} {{tier}}"}',
    "apps/.hidden/config.yaml": "",
    "config.yaml": "tier: root\n---\ntier: second\n",
}


def cluster(name, server, labels, **annotations):
    data = {"name": name, "server": server, "config": "{}"}
    return {
        "kind": "Secret",
        "metadata": {
            "name": name.lower(),
            "labels": {"argocd.argoproj.io/secret-type": "cluster", **labels},
            "annotations": annotations,
        },
        "data": {key: base64.b64encode(text.encode()).decode() for key, text in data.items()},
    }


CLUSTERS = [
    cluster("East_1", "https://east.example.com", {"tier": "gold"}, folder="apps/till"),
    cluster("west", "https://west.example.com", {"tier": "basic", "example.com/zone": "a"}),
    cluster("hub", "https://kubernetes.default.svc", {}),
]
SELECTORS = [
    {"matchLabels": {"tier": "gold"}},
    {"matchExpressions": [{"key": "tier", "operator": "NotIn", "values": ["gold"]}]},
    {"matchExpressions": [{"key": "size", "operator": "In", "values": ["3", "1e+07"]}]},
    {"matchExpressions": [{"key": "values.own", "operator": "DoesNotExist"}]},
    {"matchExpressions": [{"key": "tier", "operator": "Exists"}]},
    {},
]
PLAIN = """{{name}}
{{ tier }}-{{size}}
{{path}} {{path[1]}} {{path.basename}}
{{path.basenameNormalized}}
{{path.filename}} {{p.path}} {{p.path[0]}}
{{db.host}} {{db.ports.1}} {{nothing}} {{ratio}}
{{values.own}}
{{metadata.labels.tier}} {{metadata.annotations.folder}}
{{}} {{ unknown }}
{{nameNormalized}} {{server}} {{project}}
{{{tier}}}
{{text}}
{{enabled}}""".splitlines()
GO = r"""{{ .name }}
{{.tier}}-{{.size}}
{{ .path.path }} {{ .path.basenameNormalized }}
{{ .db.host }}
{{ .size | default 1 | int | add1 }}
{{ .db.host | default "none" | upper }}
{{ .nothing }}
{{ dig "db" "host" "none" . }}
{{ if hasKey . "tier" }}{{ .tier }}{{ else }}no{{ end }}
{{ with .db }}{{ .host }}{{ $.tier }}{{ end }}
{{ range $i, $s := .path.segments }}{{ $i }}{{ $s }}{{ end }}
{{ index .metadata.labels "example.com/zone" | quote }}
{{ .metadata.labels.tier }}
{{ .values.own }}
{{ eq (index .metadata.annotations "folder") "" }}
{{ index .values "other" }}
{{ toJson .values }}
{{ range $k, $v := .metadata.labels }}{{ $k }}={{ $v }}{{ end }}
{{ dig "metadata" "labels" "tier" "" . }}
{{ normalize "Ä_b.C-" }} {{ "X y" | normalize }}
{{ slugify "a b" }}
{{ tpl "{{ 1 }}" . }}
{{ .text }}
{{ (fromYaml "a: {b: 1}").a.b }}
{{- "[1, 2]" | fromYamlArray -}}
{{ fromYaml "- a" }}
{{ fromJson "[1]" }}
{{ toYaml .db | nindent 2 }}
{{- /* }} .x */ -}} a
{{ printf "%s }} .b" `.c` }}
{{ 1.5 }} {{ '.' }}
{{ $d := dict "a" 1 }}{{ $d.a }}{{ $d.b }}
{{ .p.path.basename }}
{{ required "x" 1 }}
{{ if }}
{{ eq .tier "gold" }}
{{ and .db .db.host }}
{{ .enabled | ternary "a" "b" }}
{{ .ratio }}
{{ len . }}
{{ hasKey .db "host" }}
{{ $_ := set . "tier" "set" }}
{{ .nothing.deeper }}
{{ toJson . }}""".splitlines()


class Sets:
    def __init__(self, random, url):
        self.random, self.url = random, url
        self.uses_go = random.random() < 0.65

    def sometimes(self, share, **fields):
        return fields if self.random.random() < share else {}

    def text(self):
        return self.random.choice(GO if self.uses_go else PLAIN)

    def values(self):
        own = self.text() if self.random.random() < 0.5 else "fixed"
        return self.sometimes(0.4, values={"own": own})

    def list(self):
        extras = [
            {"tier": "gold"},
            {"values": {"own": "listed"}},
            {"text": "{{ .tier }} {{tier}}"},
            {},
        ]
        extras += [{"size": 3, "db": {"host": "c"}, "nothing": None}] * self.uses_go
        names = self.random.sample(["west", "hub", "other"], self.random.randrange(1, 3))
        elements = [{"name": name} | self.random.choice(extras) for name in names]
        return {"elements": elements} | self.sometimes(0.2, elementsYaml="- {name: more, size: 2}")

    def git(self):
        folder = (
            "{{ .metadata.annotations.folder }}"
            if self.uses_go
            else "{{metadata.annotations.folder}}"
        )
        # With hidden folders shown, "*" would have Argo CD make an app of .git, which we leave out.
        folders = ["apps/*", "?p*", "apps/*/*", "apps/[st]*", folder]
        files = [
            "apps/*/config.yaml",
            "**/config.yaml",
            "./config.yaml",
            "*.json",
            "apps/till",
            f"{folder}/*.json",
        ]
        key, patterns = self.random.choice([("directories", folders), ("files", files)])
        picks = [{"path": self.random.choice(patterns)}]
        picks += [{"path": "apps/till/*", "exclude": True}] * self.random.randrange(2)
        spec = {"repoURL": self.url, "revision": "HEAD", key: picks}
        return spec | self.values() | self.sometimes(0.2, pathParamPrefix="p")

    def clusters(self):
        selector = self.sometimes(0.5, selector=self.random.choice(SELECTORS))
        # Argo CD lists several clusters in a random order, so a flat list has just one.
        flat = {"flatList": True, "selector": {"matchLabels": {"tier": "gold"}}}
        return selector | self.values() | self.sometimes(0.05, **flat)

    def generator(self, depth=0):
        kind = self.random.choice(
            ["list", "git", "clusters"] * (1 + depth * 2) + ["matrix", "merge"] * (depth < 2)
        )
        if kind in ("matrix", "merge"):
            spec = {"generators": [self.generator(depth + 1) for _ in "ab"]}
            spec |= {"mergeKeys": ["name"]} if kind == "merge" else {}
        else:
            spec = getattr(self, kind)()
        own = {
            "metadata": {"labels": {"own": "x"}},
            "spec": {"project": "", "destination": {"namespace": "own"}},
        }
        spec |= self.sometimes(0.2 * (not depth), template=own)
        return {kind: spec} | self.sometimes(0.15, selector=self.random.choice(SELECTORS))

    def name(self, generator):
        """Without goTemplate no name tells all rows apart, so it has to fit the generator."""
        if self.uses_go:
            return "a{{ toJson . | sha256sum | trunc 10 }}"
        tags = {
            "git": "{{path.basenameNormalized}}",
            "clusters": "{{nameNormalized}}",
            "list": "{{name}}",
        }
        name = "-".join(tag for kind, tag in tags.items() if f"'{kind}': {{" in str(generator))
        return name.replace("{{path", "{{p.path") if "pathParamPrefix" in str(generator) else name

    def question(self):
        generator = self.generator()
        source = {
            "repoURL": self.url,
            "path": "chart",
            "helm": {"valuesObject": {"a": self.text(), "b": None, "c": [1]}},
        }
        template = {
            "metadata": {"name": self.name(generator), "namespace": "lost", "labels": {"a": "b"}},
            "spec": {"project": "default", "source": source, "destination": {"namespace": "base"}},
        }
        template["metadata"] |= self.sometimes(0.3, annotations={self.text(): self.text()})
        patch = self.random.choice(
            [
                "spec: {project: other, syncPolicy: {syncOptions: [A=b]}}\n"
                "metadata: {labels: {a: null}}",
                "spec:\n  source:\n    helm:\n      values: |\n        " + self.text(),
                '{"spec": {"source": {"helm": {"valuesObject": {"a": null, "d": {"e": 1}}}}}}',
                "",
            ]
        )
        options = self.random.choice([[], [], ["missingkey=error"], ["missingkey=zero"]])
        spec = {"goTemplate": self.uses_go, "goTemplateOptions": options, "generators": [generator]}
        spec |= {"template": template} | self.sometimes(0.3, templatePatch=patch)
        body = {"apiVersion": "argoproj.io/v1alpha1", "kind": "ApplicationSet", "spec": spec}
        return Question(
            body | {"metadata": {"name": "set", "namespace": "argocd"}},
            self.sometimes(0.2, **{"reposerver.include.hidden.directories": "true"}),
            CLUSTERS[: self.random.choice([2, 3])],
        )
