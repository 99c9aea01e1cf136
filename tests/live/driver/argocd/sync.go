package argocd

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// operation is the state that Argo CD keeps in an Application between two passes of a sync.
type operation struct {
	targets []object
	only    []kube.ResourceKey // a selective sync, which runs no hooks; nil for all
	phase   common.OperationPhase
	message string
	results []common.ResourceSyncResult
	started metav1.Time
}

func (op *operation) awaited() (keys []kube.ResourceKey) {
	for _, result := range op.results {
		if result.HookPhase.Running() || result.Status == common.ResultCodePruned {
			keys = append(keys, result.ResourceKey)
		}
	}
	return keys
}

func (op *operation) selects(key kube.ResourceKey, _, _ object) bool {
	return op.only == nil || slices.Contains(op.only, key)
}

// pass gives the engine the cluster's present state, and lets it take one step.
func (c *Controller) pass(ctx context.Context, op *operation, step func(sync.SyncContext, context.Context)) error {
	pairs, err := c.reconcile(ctx, op.targets, op.awaited())
	if err != nil {
		return err
	}
	if c.hasOption("RespectIgnoreDifferences=true") {
		for i, target := range pairs.Target {
			ignoring(c.app.IgnoreDifferences).respect(target, pairs.Live[i])
		}
	}
	engine, cleanUp, err := sync.NewSyncContext("revision", pairs, c.config, c.config, c.kubectl, c.app.Namespace,
		sync.WithLogr(logr.Discard()),
		sync.WithHealthOverride(customHealth{}),
		sync.WithOperationSettings(false, c.app.Prune, false, op.only != nil),
		sync.WithInitialState(op.phase, op.message, op.results, op.started),
		sync.WithResourcesFilter(op.selects),
		sync.WithManifestValidation(!c.hasOption(common.SyncOptionsDisableValidation)),
		sync.WithPruneLast(c.hasOption(common.SyncOptionPruneLast)),
		sync.WithPrunePropagationPolicy(new(metav1.DeletePropagationForeground)),
		sync.WithServerSideApply(c.hasOption(common.SyncOptionServerSideApply)),
		sync.WithServerSideApplyManager("argocd-controller"))
	if err != nil {
		return err
	}
	defer cleanUp()
	step(engine, ctx)
	op.phase, op.message, op.results = engine.GetState()
	return nil
}

func (op *operation) result() Result {
	if op.phase.Successful() {
		return Result{Ends: "Succeeded"}
	}
	message := op.message
	for _, result := range op.results {
		if result.Status == common.ResultCodeSyncFailed || result.HookPhase.Failed() {
			message += fmt.Sprintf("; %s/%s: %s", result.ResourceKey.Kind, result.ResourceKey.Name, result.Message)
		}
	}
	return Result{"Failed", message}
}

// attempt runs one operation to its end. One that hangs is terminated, as a user would.
func (c *Controller) attempt(ctx context.Context, only []kube.ResourceKey) (Result, error) {
	c.activity.Settle()
	targets, err := c.targets()
	if errors.As(err, &badManifests{}) {
		return Result{"Failed", err.Error()}, nil
	} else if err != nil {
		return Result{}, err
	}
	op := &operation{targets: targets, only: only, phase: common.OperationRunning, started: metav1.Now()}
	for {
		before := fmt.Sprint(op.message, op.results)
		if err := c.pass(ctx, op, sync.SyncContext.Sync); err != nil {
			return Result{}, err
		}
		if op.phase.Completed() {
			return op.result(), nil
		}
		if before == fmt.Sprint(op.message, op.results) && !c.activity.AwaitChange() {
			result := c.hang(op.message)
			return result, c.pass(ctx, op, sync.SyncContext.Terminate)
		}
	}
}

func (c *Controller) withRetries(ctx context.Context, only []kube.ResourceKey) (Result, error) {
	for retries := c.app.Retries; ; retries-- {
		result, err := c.attempt(ctx, only)
		if err != nil || result.Ends != "Failed" || retries == 0 {
			return result, err
		}
	}
}

// Sync is a sync by hand.
func (c *Controller) Sync(ctx context.Context) (Result, error) {
	return c.withRetries(ctx, nil)
}

// AutoSync is what a new commit causes: a whole sync, if the app is OutOfSync.
func (c *Controller) AutoSync(ctx context.Context) (Result, error) {
	status, err := c.Status(ctx)
	if err != nil || status.keys == nil {
		return Result{Ends: "Idle"}, err
	}
	return c.withRetries(ctx, nil)
}

// SelfHeal is what drift causes: a sync of the resources that are OutOfSync.
func (c *Controller) SelfHeal(ctx context.Context) (Result, error) {
	status, err := c.Status(ctx)
	if err != nil || status.keys == nil {
		return Result{Ends: "Idle"}, err
	}
	return c.withRetries(ctx, status.keys)
}
