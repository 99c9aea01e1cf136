# Rows share a heading only if their outcome, their origin and their reasons are all the same.
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {helm.sh/hook: pre-install}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: b, annotations: {helm.sh/hook: pre-install}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: other-origin, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: annotated, annotations: {helm.sh/hook: pre-install}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: annotated-too, annotations: {helm.sh/hook: pre-install}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: helper, annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: stripped, annotations: {helm.sh/hook: pre-install}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: kept, annotations: {helm.sh/hook: post-install}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: stripped-ordinary}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: dropped}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: late}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: ordinary}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: converted, annotations: {helm.sh/hook: post-install, helm.sh/hook-weight: "5"}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: on-change, annotations: {helm.sh/hook: "post-install,post-upgrade", helm.sh/hook-weight: heavy}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: test, annotations: {helm.sh/hook: test}}}
---
{apiVersion: v1, kind: List, items: [
  {apiVersion: batch/v1, kind: Job, metadata: {name: own-1, annotations: {argocd.argoproj.io/hook: PostSync}}},
  {apiVersion: batch/v1, kind: Job, metadata: {name: own-2, annotations: {argocd.argoproj.io/hook: PostSync}}},
  {apiVersion: batch/v1, kind: Job, metadata: {name: own-3, annotations: {argocd.argoproj.io/hook: PostSync}}},
  {apiVersion: batch/v1, kind: Job, metadata: {name: own-4, annotations: {argocd.argoproj.io/hook: PostSync}}},
  {apiVersion: batch/v1, kind: Job, metadata: {name: own-5, annotations: {argocd.argoproj.io/hook: PostSync}}}]}
