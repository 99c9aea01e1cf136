package argocd

import (
	"context"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/diff"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/hook"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/ignore"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/resource"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
)

// Status is what Argo CD would show of an app.
type Status struct {
	Health    health.HealthStatusCode `json:"health"`
	OutOfSync []string                `json:"outOfSync"`
	keys      []kube.ResourceKey
}

func (c *Cluster) clientFor(key kube.ResourceKey) dynamic.ResourceInterface {
	for _, info := range c.Cache.GetAPIResources() {
		if info.GroupKind == (schema.GroupKind{Group: key.Group, Kind: key.Kind}) {
			return kube.ToResourceInterface(c.client, &info.Meta, info.GroupVersionResource, key.Namespace)
		}
	}
	return nil
}

// liveObjects are the app's objects. Those in fresh are read past the cache, which stands in
// for the two seconds that Argo CD gives its cache after each wave.
func (c *Controller) liveObjects(ctx context.Context, targets []object, fresh []kube.ResourceKey) (map[kube.ResourceKey]object, error) {
	named := slices.DeleteFunc(slices.Clone(targets), func(obj object) bool { return obj.GetName() == "" })
	live, err := c.Cache.GetManagedLiveObjs(named, c.tracks)
	if err != nil {
		return nil, err
	}
	for _, key := range fresh {
		client := c.clientFor(key)
		if client == nil {
			continue
		}
		if !kube.IsNamespacedOrUnknown(c.Cache, key.GroupKind()) {
			key.Namespace = ""
		}
		obj, err := client.Get(ctx, key.Name, metav1.GetOptions{})
		switch {
		case apierrors.IsNotFound(err):
			delete(live, key)
		case err != nil:
			return nil, err
		case live[key] == nil || live[key].GetAPIVersion() == obj.GetAPIVersion():
			live[key] = obj
		}
	}
	for key, obj := range live {
		live[key] = obj.DeepCopy()
	}
	return live, nil
}

func runsInSync(obj object) bool {
	return !(preDelete.marks(obj) || postDelete.marks(obj)) || slices.ContainsFunc(hook.Types(obj), func(t common.HookType) bool {
		return t != common.HookTypeSkip
	})
}

func (c *Controller) reconcile(ctx context.Context, targets []object, fresh []kube.ResourceKey) (sync.ReconciliationResult, error) {
	live, err := c.liveObjects(ctx, targets, fresh)
	if err != nil {
		return sync.ReconciliationResult{}, err
	}
	var synced []object
	for _, target := range targets {
		if runsInSync(target) {
			synced = append(synced, target.DeepCopy())
		}
	}
	return sync.Reconcile(synced, live, c.app.Namespace, c.Cache), nil
}

func (c *Controller) differs(ctx context.Context, target, live object) (bool, error) {
	if target == nil {
		return !resource.HasAnnotationOption(live, "argocd.argoproj.io/compare-options", "IgnoreExtraneous"), nil
	}
	if live == nil {
		return true, nil
	}
	result, err := diff.Diff(ctx, target, live, diff.WithNormalizer(ignoring(c.app.IgnoreDifferences)), diff.WithLogr(logr.Discard()))
	return err == nil && result.Modified, err
}

// Status compares the manifests with the cluster. The live object says what is a hook.
func (c *Controller) Status(ctx context.Context) (Status, error) {
	c.activity.Settle()
	status := Status{Health: health.HealthStatusHealthy, OutOfSync: []string{}}
	targets, err := c.targets()
	if err != nil {
		return status, err
	}
	pairs, err := c.reconcile(ctx, targets, nil)
	if err != nil {
		return status, err
	}
	for i, target := range pairs.Target {
		live, obj := pairs.Live[i], pairs.Live[i]
		if obj == nil {
			obj = target
		}
		if hook.IsHook(obj) || ignore.Ignore(obj) {
			continue
		}
		if differs, err := c.differs(ctx, target, live); err != nil {
			return status, err
		} else if differs {
			status.OutOfSync = append(status.OutOfSync, describe(obj))
			status.keys = append(status.keys, kube.GetResourceKey(obj))
		}
		if live != nil && health.IsWorse(status.Health, healthOf(live)) {
			status.Health = healthOf(live)
		}
	}
	slices.Sort(status.OutOfSync)
	return status, nil
}
