package main

import (
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/cache"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/tracing"
	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/client-go/rest"
	"k8s.io/kubectl/pkg/util/openapi"
)

// These change all the time, and would hide a hang.
type withoutChatter struct{}

func (withoutChatter) IsExcludedResource(_, kind, _ string) bool {
	return slices.Contains([]string{"Application", "Event", "Lease", "IPAddress"}, kind)
}

func (withoutChatter) GetLabelSelector(_, _, _ string) string { return "" }

// withoutSchemas spares the cache from loading all schemas anew for each CRD. Nothing here reads them.
type withoutSchemas struct{ kube.Kubectl }

func (withoutSchemas) LoadOpenAPISchema(*rest.Config) (openapi.Resources, *managedfields.GvkParser, error) {
	return nil, nil, nil
}

// watchEverything gives a cache of the objects of all kinds, which keeps itself current.
func watchEverything(config *rest.Config) (cache.ClusterCache, error) {
	keepWhole := func(object, bool) (any, bool) { return nil, true }
	objects := cache.NewClusterCache(config,
		cache.SetKubectl(withoutSchemas{&kube.KubectlCmd{Log: logr.Discard(), Tracer: tracing.NopTracer{}}}),
		cache.SetLogr(logr.Discard()),
		cache.SetPopulateResourceInfoHandler(keepWhole),
		cache.SetManifestCompressionEnabled(false),
		cache.SetBatchEventsProcessing(false),
		cache.SetSettings(cache.Settings{ResourcesFilter: withoutChatter{}}))
	return objects, objects.EnsureSynced()
}
