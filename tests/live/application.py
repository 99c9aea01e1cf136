"""A real Application: what a user does to it, and how it comes to rest."""

import contextlib
import json
import threading
import time
import urllib.error
from dataclasses import dataclass

from argocd import APPLICATIONS, NAMESPACE

REFRESH = "argocd.argoproj.io/refresh"
FINALIZER = "resources-finalizer.argocd.argoproj.io"
# One self-heal mends a drift, and a second may follow from a stale cache.
LOOP = 3
LONGEST_STEP = 420
CACHE_PAUSE = 45
CRD, CRDS = "CustomResourceDefinition", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
DELETING_HOOK, HOOK_DELETION = "waiting for deletion of hook", 30


@dataclass
class Result:
    """`phase` is the last operation's, or else Idle, Hangs, Loops or Deleted."""

    phase: str
    message: str = ""
    status: str = ""

    def __str__(self):
        return f"{self.phase} {self.status}".strip()


def is_self_heal(operation):
    return "resources" in operation["sync"]


def pointers(a, b, path=""):
    """To where two values differ."""
    if isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        a, b = dict(enumerate(a)), dict(enumerate(b))
    if isinstance(a, dict) and isinstance(b, dict):
        for key in sorted(a.keys() | b.keys()):
            yield from pointers(a.get(key), b.get(key), f"{path}/{key}")
    elif a != b:
        yield path


def revision_of(body):
    return int(body["metadata"]["resourceVersion"])


class Application:
    def __init__(self, cluster, name, kubelet):
        """`kubelet` asks the fake kubelet about this app's objects."""
        self.cluster, self.name, self.kubelet = cluster, name, kubelet
        self.path = f"{APPLICATIONS}/{name}"
        self.changed = threading.Condition()
        self.body, self.operations, self.deadline = None, [], 0
        self.revision, self.is_gone, self.loops_from = 0, False, 0
        cluster.watchers[name] = self.observe

    def observe(self, body):
        with self.changed:
            if body and "operation" in body and not self.is_operating():
                self.operations.append(body["operation"])
            self.body, self.is_gone = body, not body
            self.revision = revision_of(body) if body else self.revision
            self.changed.notify_all()

    def begin_step(self):
        with self.changed:
            self.operations = self.operations[-1:] if self.is_operating() else []
            self.loops_from = 0
        self.deadline = time.monotonic() + LONGEST_STEP

    def wait_for(self, is_true, seconds=None):
        with self.changed:
            is_met = self.changed.wait_for(is_true, seconds or self.deadline - time.monotonic())
        if time.monotonic() > self.deadline:
            raise TimeoutError(f"{self.name} came to no end in {LONGEST_STEP} s: {self.message()}")
        return is_met

    def get(self, *keys):
        value = self.body or {}
        for key in keys:
            value = value.get(key) or {}
        return value

    def is_operating(self):
        return bool(self.get("operation"))

    def is_deleting(self):
        return bool(self.get("metadata", "deletionTimestamp"))

    def is_busy(self):
        return self.is_operating() or self.is_deleting()

    def is_looping(self):
        last = self.operations[self.loops_from :][-LOOP:]
        return len(last) == LOOP and all(map(is_self_heal, last))

    def has_full_sync(self):
        return not all(map(is_self_heal, self.operations))

    def await_write(self, written):
        """Until the watch has caught up with a write, and the controller has refreshed."""
        self.wait_for(lambda: self.revision >= revision_of(written) or self.is_gone)
        self.wait_for(lambda: REFRESH not in self.get("metadata", "annotations"))

    def apply(self, manifest):
        """Creates or edits it, and has Argo CD look at Git at once."""
        annotations = manifest.get("metadata", {}).get("annotations", {}) | {REFRESH: "normal"}
        metadata = {"name": self.name, "namespace": NAMESPACE, "annotations": annotations}
        manifest = manifest | {"metadata": metadata | {"finalizers": [FINALIZER]}}
        if self.body:
            self.patch({"metadata": metadata, "spec": manifest["spec"]})
        else:
            self.is_gone = False
            self.await_write(self.cluster.request(APPLICATIONS, manifest))

    def patch(self, change):
        self.await_write(self.cluster.request(self.path, change, "PATCH"))

    def refresh(self, depth="normal"):
        self.patch({"metadata": {"annotations": {REFRESH: depth}}})

    def sync(self, prune):
        """As the Sync button does."""
        policy = self.get("spec", "syncPolicy")
        sync = {"prune": prune, "syncOptions": policy.get("syncOptions", [])}
        operation = {"initiatedBy": {"username": "test"}, "sync": sync, "retry": policy["retry"]}
        self.patch({"operation": operation})

    def terminate(self):
        self.patch({"status": {"operationState": {"phase": "Terminating"}}})

    def delete(self):
        self.cluster.request(self.path, method="DELETE")
        self.wait_for(lambda: not self.body or self.is_deleting())

    def abandon(self):
        """Deletes the Application alone, so that it costs the controller nothing more."""
        if self.body:
            is_deleting = self.is_deleting()
            self.cluster.request(self.path, {"metadata": {"finalizers": None}}, "PATCH")
            if not is_deleting:
                self.cluster.request(self.path, method="DELETE")
        del self.cluster.watchers[self.name]

    def status(self):
        return " ".join(self.get("status", part, "status") or "-" for part in ("sync", "health"))

    def message(self):
        """All that Argo CD's page says about the last operation and the app's conditions."""
        state = self.get("status", "operationState")
        results = state.get("syncResult", {}).get("resources", ())
        texts = [state.get("message", "")]
        failed = [
            r for r in results if r.get("status") == "SyncFailed" or r.get("hookPhase") == "Failed"
        ]
        texts += [f"{r['name']}: {r.get('message')}" for r in failed]
        texts += [f"{c['type']}: {c['message']}" for c in self.get("status", "conditions")]
        return "; ".join(filter(None, texts))

    def out_of_sync(self):
        resources = self.get("status", "resources")
        return [r for r in resources if r.get("status") == "OutOfSync"]

    def drifting_fields(self):
        """By Argo CD's own comparison, as "Kind/name POINTER"."""
        drifting = {(r["kind"], r["name"]) for r in self.out_of_sync()}
        for diff in self.cluster.cached(f"app|managed-resources|{self.name}|*"):
            if (diff["kind"], diff["name"]) in drifting:
                states = [
                    json.loads(diff[f"{side}LiveState"]) for side in ("normalized", "predicted")
                ]
                yield from (f"{diff['kind']}/{diff['name']} {p or '/'}" for p in pointers(*states))

    def result(self, phase):
        drifting = ", ".join(f"{r['kind']}/{r.get('name')}" for r in self.out_of_sync())
        reasons = [self.message(), self.kubelet("progress")["blocked"]]
        reasons.append(drifting and f"out of sync: {drifting}")
        return Result(phase, "; ".join(filter(None, reasons)), self.status())

    def progress(self):
        return len(self.operations), self.is_busy(), self.get("status", "operationState")

    def sees_a_stale_crd(self):
        for diff in self.cluster.cached(f"app|managed-resources|{self.name}|*"):
            if diff["kind"] == CRD:
                seen = json.loads(diff["liveState"])
                with contextlib.suppress(urllib.error.HTTPError):  # there is none
                    stored = self.cluster.request(f"{CRDS}/{diff['name']}")
                    if not seen or revision_of(seen) != revision_of(stored):
                        return True
        return False

    def await_crds(self):
        """Argo CD's cache takes seconds over each CRD's event, and self-heal runs on meanwhile.
        Returns whether the app has CRDs, so that it has to be looked at again."""
        if self.is_deleting() or all(r["kind"] != CRD for r in self.get("status", "resources")):
            return False
        while self.sees_a_stale_crd():
            self.wait_for(lambda: False, seconds=1)
            self.refresh()
        self.loops_from = len(self.operations)
        return True

    def is_stalled(self):
        """Nothing moves, although the controller has had its turn once more."""
        # Argo CD asks for that deletion again and again, so the cluster never looks quiet.
        if DELETING_HOOK in self.message():
            return not self.wait_for(lambda: DELETING_HOOK not in self.message(), HOOK_DELETION)
        if not self.kubelet("progress")["stalled"]:
            return False
        before = self.progress()
        # Each new CRD makes Argo CD's cache pause, and a chart may have dozens.
        if "CustomResourceDefinition" in self.message() and self.wait_for(
            lambda: self.progress() != before, CACHE_PAUSE
        ):
            return False
        with contextlib.suppress(urllib.error.HTTPError):  # its deletion has just ended
            self.refresh()
        # A turn that was under way has to end before the one that counts can start.
        for _ in range(2):
            self.cluster.await_operation_queue()
            if self.progress() != before or not self.kubelet("progress")["stalled"]:
                return False
        return True

    def rest(self):
        """Waits until Argo CD has done all that it will do."""
        result = self.first_rest()
        is_settled = result.phase != "Loops" and result.status == "Synced Healthy"
        if is_settled or result.phase in ("Hangs", "Deleted") or not self.await_crds():
            return result
        return self.first_rest()

    def first_rest(self):
        is_fresh = False
        while self.body:
            if self.is_looping():
                return self.result("Loops")
            if self.is_busy():
                is_fresh = False
                if not self.wait_for(lambda: not self.is_busy(), seconds=0.5) and self.is_stalled():
                    return self.result("Hangs")
            elif not is_fresh:
                self.kubelet("settle")
                count = len(self.operations)
                self.refresh()
                is_fresh = count == len(self.operations)
            elif self.status() == "Synced Healthy" or self.is_stalled():
                phase = self.get("status", "operationState", "phase")
                return self.result(phase if self.operations else "Idle")
            else:
                count = len(self.operations)
                is_fresh = not self.wait_for(lambda n=count: len(self.operations) > n, seconds=0.5)
        return Result("Deleted")
