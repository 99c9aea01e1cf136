package main

import (
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The fields of a pod that name an object, with that object's kind and the keys of its name.
var references = map[string][]string{
	"secret":                {"Secret", "secretName", "name"},
	"secretRef":             {"Secret", "name"},
	"secretKeyRef":          {"Secret", "name"},
	"configMap":             {"ConfigMap", "name"},
	"configMapRef":          {"ConfigMap", "name"},
	"configMapKeyRef":       {"ConfigMap", "name"},
	"persistentVolumeClaim": {"PersistentVolumeClaim", "claimName"},
}

// required are the objects, as "Kind/name", without which a pod cannot start.
func required(node any) (names []string) {
	list, _ := node.([]any)
	for _, item := range list {
		names = append(names, required(item)...)
	}
	mapping, _ := node.(fields)
	for key, value := range mapping {
		target, _ := value.(fields)
		if references[key] == nil {
			names = append(names, required(value)...)
			continue
		}
		for _, nameKey := range references[key][1:] {
			if name, _ := target[nameKey].(string); name != "" && target["optional"] != true {
				names = append(names, references[key][0]+"/"+name)
			}
		}
	}
	return names
}

func isClaim(name string) bool {
	return strings.HasPrefix(name, "PersistentVolumeClaim/")
}

// owner is the Job or workload that a pod runs for, or the pod itself.
func owner(pod object) (kind, name string) {
	reference := metav1.GetControllerOf(pod)
	switch {
	case reference == nil:
		return "Pod", pod.GetName()
	case reference.Kind == "ReplicaSet":
		return "Deployment", strings.TrimSuffix(reference.Name, "-"+pod.GetLabels()["pod-template-hash"])
	}
	return reference.Kind, reference.Name
}

func (v view) stop(pod object) {
	if phase := text(pod, "status", "phase"); phase != "Succeeded" && phase != "Failed" {
		v.setStatus(pod, fields{"phase": "Failed"})
	}
	complain(v.client.CoreV1().Pods(pod.GetNamespace()).Delete(context.Background(), pod.GetName(), metav1.DeleteOptions{
		GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(pod.GetUID())),
	}))
}

// schedule also binds the pod's claims, as a WaitForFirstConsumer class does.
func (v view) schedule(pod object, needs []string) {
	complain(v.client.CoreV1().Pods(pod.GetNamespace()).Bind(context.Background(), &corev1.Binding{
		ObjectMeta: metav1.ObjectMeta{Name: pod.GetName()}, Target: corev1.ObjectReference{Name: nodeName},
	}, metav1.CreateOptions{}))
	for _, name := range needs {
		if isClaim(name) {
			v.setStatus(v.find(pod.GetNamespace(), name), fields{"phase": "Bound"})
		}
	}
}

func (v view) holdsUp(kind, name, namespace string) []string {
	reasons := v.lacking(namespace, name)
	v.run.locked(func() {
		for _, task := range v.plan.Awaited {
			if !slices.ContainsFunc(v.run.succeeded, func(done string) bool { return matches(task, done) }) {
				reasons = append(reasons, "a run of "+task)
			}
		}
	})
	if anyMatches(v.plan.Unready, kind+"/"+name) {
		reasons = append(reasons, "readiness")
	}
	return reasons
}

func (v view) tendPod(pod object) {
	if pod.GetDeletionTimestamp() != nil {
		if v.run.once("stop", pod) {
			v.stop(pod)
		}
		return
	}
	if text(pod, "status", "phase") != "Pending" {
		return
	}
	kind, name := owner(pod)
	isTask := text(pod, "spec", "restartPolicy") != "Always"
	needs := required(pod.Object["spec"])
	lacks := slices.DeleteFunc(slices.Clone(needs), func(need string) bool { return v.find(pod.GetNamespace(), need) != nil })
	if !slices.ContainsFunc(lacks, isClaim) && v.run.once("schedule", pod) {
		v.schedule(pod, needs)
	}
	if !isTask {
		lacks = append(lacks, v.holdsUp(kind, name, pod.GetNamespace())...)
	}
	slices.Sort(lacks)
	v.run.block(pod, kind+"/"+name, slices.Compact(lacks))
	if len(lacks) > 0 || !v.run.once("start", pod) {
		return
	}
	if isTask {
		v.run.locked(func() { v.run.busy++ })
		go v.runTask(pod, kind, name)
		return
	}
	// Long enough ago for any minReadySeconds.
	since := metav1.NewTime(time.Now().Add(-time.Hour))
	ready := fields{"type": "Ready", "status": "True", "lastTransitionTime": since}
	// An address for documentation. Nothing connects to it, but a Service needs one to have endpoints.
	status := fields{"phase": "Running", "podIP": "192.0.2.1", "conditions": []any{ready}}
	if started := v.setStatus(pod, status); started != nil {
		v.run.record("start", name, started)
	}
}
