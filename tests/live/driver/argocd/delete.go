package argocd

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/hook"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/resource"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/syncwaves"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Deleting an app is the controller's work, not the engine's, so this file follows Argo CD 3.6.

type deleteHook struct{ phase, event string }

var (
	preDelete  = deleteHook{"PreDelete", "pre-delete"}
	postDelete = deleteHook{"PostDelete", "post-delete"}
)

func (h deleteHook) marks(obj object) bool {
	return resource.HasAnnotationOption(obj, common.AnnotationKeyHook, h.phase) ||
		resource.HasAnnotationOption(obj, "helm.sh/hook", h.event)
}

// refusal is a failure of the deletion rather than of the driver.
type refusal struct{ error }

type liveSet = map[kube.ResourceKey]object

// A stage acts once on the app's objects, and names what it still waits for.
type stage func(ctx context.Context, live liveSet) (waitingFor string, err error)

func (c *Controller) remove(ctx context.Context, obj object, propagation *metav1.DeletionPropagation) error {
	err := c.kubectl.DeleteResource(ctx, c.config, obj.GroupVersionKind(), obj.GetName(), obj.GetNamespace(),
		metav1.DeleteOptions{PropagationPolicy: propagation})
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

// runHooks creates them all at once. One that is left over from a sync counts as run.
func (c *Controller) runHooks(h deleteHook, targets []object) stage {
	return func(ctx context.Context, live liveSet) (waitingFor string, err error) {
		for _, target := range targets {
			if existing := live[kube.GetResourceKey(target)]; !h.marks(target) || (existing != nil && h.marks(existing)) {
				continue
			}
			_, err := c.kubectl.CreateResource(ctx, c.config, target.GroupVersionKind(), target.GetName(),
				target.GetNamespace(), target, metav1.CreateOptions{})
			if err == nil {
				waitingFor = "creation of " + describe(target)
			} else if !apierrors.IsAlreadyExists(err) {
				return "", refusal{err}
			}
		}
		for _, obj := range live {
			if h.marks(obj) && healthOf(obj) == health.HealthStatusDegraded {
				return "", errors.Join(refusal{errors.New(describe(obj) + " failed")}, c.remove(ctx, obj, nil))
			}
			if h.marks(obj) && healthOf(obj) == health.HealthStatusProgressing {
				waitingFor = "completion of " + h.phase + " hook " + describe(obj)
			}
		}
		return waitingFor, nil
	}
}

func outlivesApp(obj object) bool {
	return kube.IsCRD(obj) || resource.HasAnnotationOption(obj, common.AnnotationSyncOptions, "Delete=false") ||
		resource.HasAnnotationOption(obj, "helm.sh/resource-policy", "keep")
}

// removeResources deletes the last wave first, and waits for each wave to be gone.
func (c *Controller) removeResources(ctx context.Context, live liveSet) (string, error) {
	doomed := slices.DeleteFunc(slices.Collect(maps.Values(live)), outlivesApp)
	if len(doomed) == 0 {
		return "", nil
	}
	for _, obj := range doomed {
		if obj.GetDeletionTimestamp() != nil {
			return "deletion of " + describe(obj), nil
		}
	}
	last := slices.MaxFunc(doomed, func(a, b object) int { return syncwaves.Wave(a) - syncwaves.Wave(b) })
	for _, obj := range doomed {
		if syncwaves.Wave(obj) != syncwaves.Wave(last) {
			continue
		}
		if err := c.remove(ctx, obj, new(metav1.DeletePropagationForeground)); err != nil {
			return "", refusal{err}
		}
	}
	return "deletion of " + describe(last), nil
}

func (c *Controller) removeHooks(h deleteHook) stage {
	return func(ctx context.Context, live liveSet) (waitingFor string, err error) {
		for _, obj := range live {
			if h.marks(obj) && slices.Contains(hook.DeletePolicies(obj), common.HookDeletePolicyHookSucceeded) {
				waitingFor = "deletion of hook " + describe(obj)
				err = errors.Join(err, c.remove(ctx, obj, nil))
			}
		}
		return waitingFor, err
	}
}

// Delete is a cascading deletion of the app, with its delete hooks.
func (c *Controller) Delete(ctx context.Context) (Result, error) {
	targets, err := c.targets()
	if err != nil {
		return Result{}, err
	}
	stages := []stage{
		c.runHooks(preDelete, targets), c.removeResources, c.runHooks(postDelete, targets),
		c.removeHooks(preDelete), c.removeHooks(postDelete),
	}
	for len(stages) > 0 {
		c.activity.Settle()
		live, err := c.liveObjects(ctx, nil, nil)
		if err != nil {
			return Result{}, err
		}
		waitingFor, err := stages[0](ctx, live)
		switch {
		case errors.As(err, &refusal{}):
			return Result{"Failed", err.Error()}, nil
		case err != nil:
			return Result{}, err
		case waitingFor == "":
			stages = stages[1:]
		case !c.activity.AwaitChange():
			return c.hang("waiting for " + waitingFor), nil
		}
	}
	return Result{Ends: "Succeeded"}, nil
}
