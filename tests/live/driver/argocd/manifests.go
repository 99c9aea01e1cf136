package argocd

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/cache"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

const (
	trackingAnnotation = "argocd.argoproj.io/tracking-id"
	trackingLabel      = "app.kubernetes.io/instance"
)

type object = *unstructured.Unstructured

// badManifests is a failure to render, which fails a sync rather than the driver.
type badManifests struct{ error }

func readObjects(path string) ([]object, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	documents, err := kube.SplitYAML(text)
	if err != nil {
		return nil, badManifests{err}
	}
	var objects []object
	for _, document := range documents {
		if !document.IsList() {
			objects = append(objects, document)
			continue
		}
		_ = document.EachListItem(func(item runtime.Object) error {
			objects = append(objects, item.(object))
			return nil
		})
	}
	return objects, nil
}

func (c *Controller) trackingID(obj object) string {
	namespace := obj.GetNamespace()
	if namespace == "" {
		namespace = c.app.Namespace
	}
	return fmt.Sprintf("%s:%s/%s:%s/%s", c.app.Name, obj.GroupVersionKind().Group, obj.GetKind(), namespace, obj.GetName())
}

func (c *Controller) track(obj object) error {
	if kube.IsCRD(obj) {
		return nil
	}
	field, key, value := "annotations", trackingAnnotation, c.trackingID(obj)
	if c.app.TrackByLabel {
		field, key, value = "labels", trackingLabel, c.app.Name
	}
	marks, _, err := unstructured.NestedNullCoercingStringMap(obj.Object, "metadata", field)
	if err != nil {
		return err
	}
	tracked := map[string]string{}
	maps.Copy(tracked, marks)
	tracked[key] = value
	return unstructured.SetNestedStringMap(obj.Object, tracked, "metadata", field)
}

func (c *Controller) tracks(resource *cache.Resource) bool {
	live := resource.Resource
	if c.app.TrackByLabel {
		return live.GetLabels()[trackingLabel] == c.app.Name
	}
	id, _, _ := unstructured.NestedString(live.Object, "metadata", "annotations", trackingAnnotation)
	if id == "" {
		return false
	}
	// A hook with a generateName is tracked before it has a name.
	return id == c.trackingID(live) || (live.GetGenerateName() != "" && id+live.GetName() == c.trackingID(live))
}

// targets are the manifests with their namespace and tracking mark. Of copies, the last counts.
func (c *Controller) targets() ([]object, error) {
	objects, err := readObjects(c.app.Manifests)
	if err != nil {
		return nil, err
	}
	seen := map[kube.ResourceKey]bool{}
	var targets []object
	for _, obj := range slices.Backward(objects) {
		if !kube.IsNamespacedOrUnknown(c.Cache, obj.GroupVersionKind().GroupKind()) {
			obj.SetNamespace("")
		} else if obj.GetNamespace() == "" {
			obj.SetNamespace(c.app.Namespace)
		}
		if err := c.track(obj); err != nil {
			return nil, badManifests{err}
		}
		if key := kube.GetResourceKey(obj); obj.GetName() == "" || !seen[key] {
			seen[key] = true
			targets = append(targets, obj)
		}
	}
	return targets, nil
}

func describe(obj object) string {
	return obj.GetKind() + "/" + obj.GetName()
}
