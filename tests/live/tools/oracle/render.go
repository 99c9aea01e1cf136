package main

import (
	"context"
	"encoding/json"
	"strings"

	argo "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/reposerver/apiclient"
	"github.com/argoproj/argo-cd/v3/reposerver/repository"
	argoutil "github.com/argoproj/argo-cd/v3/util/argo"
)

func repositoryAt(_ context.Context, url, _ string) (*argo.Repository, error) {
	return &argo.Repository{Repo: url}, nil
}

func kustomizeOptions(settings map[string]string) *argo.KustomizeOptions {
	options := &argo.KustomizeOptions{BuildOptions: settings["kustomize.buildOptions"]}
	for key, path := range settings {
		if name, isVersion := strings.CutPrefix(key, "kustomize.path."); isVersion {
			options.Versions = append(options.Versions, argo.KustomizeVersion{Name: name, Path: path})
		}
	}
	return options
}

// render asks the repo-server for each source as the controller does, but without tracking.
func render(server *repository.Service, app argo.Application, asked question) (any, error) {
	ctx := context.Background()
	spec := argoutil.NormalizeApplicationSpec(&app.Spec)
	sources := spec.GetSources()
	if spec.SourceHydrator != nil {
		sources = argo.ApplicationSources{spec.SourceHydrator.GetDrySource()}
	}
	lent, err := argoutil.GetRefSources(ctx, sources, spec.Project, repositoryAt, nil)
	if err != nil {
		return nil, err
	}
	resources := []json.RawMessage{}
	for _, source := range sources {
		response, err := server.GenerateManifest(ctx, &apiclient.ManifestRequest{
			Repo:               &argo.Repository{Repo: source.RepoURL},
			Revision:           source.TargetRevision,
			NoCache:            true,
			AppName:            app.Name,
			Namespace:          spec.Destination.Namespace,
			ProjectName:        spec.Project,
			ProjectSourceRepos: []string{"*"},
			ApplicationSource:  &source,
			KustomizeOptions:   kustomizeOptions(asked.Settings),
			KubeVersion:        asked.KubeVersion,
			ApiVersions:        asked.APIVersions,
			HasMultipleSources: spec.HasMultipleSources(),
			RefSources:         lent,
		})
		if err != nil {
			return nil, err
		}
		for _, manifest := range response.Manifests {
			resources = append(resources, json.RawMessage(manifest))
		}
	}
	return resources, nil
}
