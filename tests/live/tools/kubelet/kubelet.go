package main

import (
	"context"
	"encoding/json"
	"log"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/cache"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
)

const (
	nodeName = "node"
	tick     = 50 * time.Millisecond
)

type (
	object = *unstructured.Unstructured
	fields = map[string]any
)

// Kubelet tends the objects of every run.
type Kubelet struct {
	config  *rest.Config
	client  kubernetes.Interface
	dynamic dynamic.Interface
	objects cache.ClusterCache
	kubectl string

	mutex sync.Mutex
	runs  map[string]*Run
}

// view is one look at a run's objects, which are the cache's and must not be changed.
type view struct {
	*Kubelet
	run    *Run
	plan   Plan
	byName map[string]object
}

// Start registers the node. kubectl is the path of that program.
func Start(config *rest.Config, objects cache.ClusterCache, kubectl string) (*Kubelet, error) {
	k := &Kubelet{
		config: config, client: kubernetes.NewForConfigOrDie(config), dynamic: dynamic.NewForConfigOrDie(config),
		objects: objects, kubectl: kubectl, runs: map[string]*Run{},
	}
	objects.OnEvent(func(event watch.EventType, obj object) {
		k.mutex.Lock()
		defer k.mutex.Unlock()
		for run := range maps.Values(k.runs) {
			if run.holds(obj) {
				run.observe(event, obj)
			}
		}
	})
	node := metav1.ObjectMeta{Name: nodeName, Labels: map[string]string{corev1.LabelOSStable: "linux"}}
	_, err := k.client.CoreV1().Nodes().Create(context.Background(), &corev1.Node{ObjectMeta: node}, metav1.CreateOptions{})
	return k, err
}

// Run returns the run of that scope, and starts it if it is new.
func (k *Kubelet) Run(scope string) *Run {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if k.runs[scope] == nil {
		k.runs[scope] = newRun(scope, k.objects)
		go k.follow(k.runs[scope])
	}
	return k.runs[scope]
}

// Forget ends a run. Its objects stay.
func (k *Kubelet) Forget(scope string) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	delete(k.runs, scope)
}

func (k *Kubelet) isFollowed(run *Run) bool {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	return k.runs[run.scope] == run
}

func (k *Kubelet) follow(run *Run) {
	// An event comes before the cache has its object, and a new kind's first objects come with none.
	for last := time.Now(); k.isFollowed(run); time.Sleep(tick) {
		if !run.isQuietFor(3*tick) || time.Since(last) > time.Second {
			last = time.Now()
			k.tend(run)
		}
	}
}

func (k *Kubelet) tend(run *Run) {
	v := view{Kubelet: k, run: run, byName: map[string]object{}}
	run.locked(func() { v.plan = run.plan })
	for _, resource := range k.objects.FindResources("", func(r *cache.Resource) bool { return run.holds(r.Resource) }) {
		v.byName[resource.Ref.Namespace+"/"+describe(resource.Resource)] = resource.Resource
	}
	for _, obj := range v.byName {
		run.notice(obj)
		if obj.GetKind() == "Pod" {
			v.tendPod(obj)
		} else {
			v.operate(obj)
		}
	}
}

// find takes a "Kind/name", and gives nil if that is absent or being deleted.
func (v view) find(namespace, name string) object {
	for _, key := range []string{namespace + "/" + name, "/" + name} {
		if obj := v.byName[key]; obj != nil && obj.GetDeletionTimestamp() == nil {
			return obj
		}
	}
	return nil
}

// setStatus returns the changed object, or nil if it is gone.
func (k *Kubelet) setStatus(obj object, status fields) object {
	patch, _ := json.Marshal(fields{"metadata": fields{"uid": obj.GetUID()}, "status": status})
	kind := obj.GroupVersionKind()
	for _, info := range k.objects.GetAPIResources() {
		if info.GroupKind == kind.GroupKind() {
			client := kube.ToResourceInterface(k.dynamic, &info.Meta, kind.GroupVersion().WithResource(info.Meta.Name), obj.GetNamespace())
			patched, err := client.Patch(context.Background(), obj.GetName(), types.MergePatchType, patch, metav1.PatchOptions{}, "status")
			if apierrors.IsNotFound(err) { // The CRD may have no status subresource.
				patched, err = client.Patch(context.Background(), obj.GetName(), types.MergePatchType, patch, metav1.PatchOptions{})
			}
			complain(err)
			return patched
		}
	}
	return nil
}

// complain is silent on an object that came or went meanwhile.
func complain(err error) {
	if err != nil && !apierrors.IsNotFound(err) && !apierrors.IsConflict(err) && !apierrors.IsAlreadyExists(err) {
		log.Print("kubelet: ", err)
	}
}

func describe(obj object) string {
	return obj.GetKind() + "/" + obj.GetName()
}

func isCustom(obj object) bool {
	return !scheme.Scheme.IsGroupRegistered(obj.GroupVersionKind().Group)
}

func text(obj object, path ...string) string {
	value, _, _ := unstructured.NestedString(obj.Object, path...)
	return value
}

func matches(glob, name string) bool {
	matched, _ := path.Match(glob, name)
	return matched
}

func anyMatches(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return matches(glob, name) })
}

// lookUp gathers the values of every key that matches name.
func lookUp[T any](byGlob map[string][]T, name string) (values []T) {
	for _, glob := range slices.Sorted(maps.Keys(byGlob)) {
		if matches(glob, name) {
			values = append(values, byGlob[glob]...)
		}
	}
	return values
}

// lacking are the plan's needs of name that are absent or, for a workload, not ready.
func (v view) lacking(namespace, name string) []string {
	return slices.DeleteFunc(lookUp(v.plan.Needs, name), func(need string) bool {
		obj := v.find(namespace, need)
		isWorkload := strings.HasPrefix(need, "Deployment/") || strings.HasPrefix(need, "StatefulSet/")
		return obj != nil && (!isWorkload || hasReadyPods(obj))
	})
}

func hasReadyPods(workload object) bool {
	ready, _, _ := unstructured.NestedInt64(workload.Object, "status", "readyReplicas")
	return ready > 0
}
