// Package argocd does what Argo CD's application controller does around the sync engine.
// The engine itself, which orders, applies, waits and prunes, is Argo CD's own.
package argocd

import (
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/cache"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/tracing"
	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

// Cluster is a destination, with a cache of all its objects.
type Cluster struct {
	Cache   cache.ClusterCache
	config  *rest.Config
	client  dynamic.Interface
	kubectl kube.Kubectl
}

// App is the part of an Application that bears on a sync.
type App struct {
	Name, Namespace   string
	Manifests         string // the path of a YAML file
	SyncOptions       []string
	IgnoreDifferences []IgnoreDifference
	TrackByLabel      bool
	Prune             bool
	Retries           int
}

// Activity tells a hang from slow progress.
type Activity interface {
	// AwaitChange returns once the cluster has changed since its last call, or false if it has stalled.
	AwaitChange() bool
	// Settle returns once the cluster has been quiet for a moment.
	Settle()
	// Blocked names the pods that cannot start, and why.
	Blocked() string
}

// Controller acts on one app.
type Controller struct {
	*Cluster
	app      App
	activity Activity
}

// Result is how an operation ended: Succeeded, Failed, Hangs, or Idle if none was started.
type Result struct {
	Ends    string `json:"ends"`
	Message string `json:"message"`
}

// These change all the time, and would hide a hang.
type withoutChatter struct{}

func (withoutChatter) IsExcludedResource(_, kind, _ string) bool {
	return slices.Contains([]string{"Event", "Lease", "IPAddress"}, kind)
}

func (withoutChatter) GetLabelSelector(_, _, _ string) string { return "" }

// Connect fills the cache and keeps it current.
func Connect(config *rest.Config) (*Cluster, error) {
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	keepWhole := func(*unstructured.Unstructured, bool) (any, bool) { return nil, true }
	kubectl := &kube.KubectlCmd{Log: logr.Discard(), Tracer: tracing.NopTracer{}}
	objects := cache.NewClusterCache(config,
		cache.SetKubectl(kubectl),
		cache.SetLogr(logr.Discard()),
		cache.SetPopulateResourceInfoHandler(keepWhole),
		cache.SetManifestCompressionEnabled(false),
		cache.SetBatchEventsProcessing(false),
		cache.SetSettings(cache.Settings{ResourceHealthOverride: customHealth{}, ResourcesFilter: withoutChatter{}}))
	return &Cluster{objects, config, client, kubectl}, objects.EnsureSynced()
}

// Controller returns the controller of app.
func (c *Cluster) Controller(app App, activity Activity) *Controller {
	return &Controller{c, app, activity}
}

func (c *Controller) hasOption(option string) bool {
	return slices.Contains(c.app.SyncOptions, option)
}

func (c *Controller) hang(waitingFor string) Result {
	if blocked := c.activity.Blocked(); blocked != "" {
		waitingFor += "; " + blocked
	}
	return Result{"Hangs", waitingFor}
}
