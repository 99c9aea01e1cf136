package main

import (
	"context"
	"maps"

	"github.com/argoproj/argo-cd/v3/applicationset/controllers/template"
	"github.com/argoproj/argo-cd/v3/applicationset/generators"
	"github.com/argoproj/argo-cd/v3/applicationset/services"
	"github.com/argoproj/argo-cd/v3/applicationset/utils"
	argo "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/reposerver/apiclient"
	"github.com/argoproj/argo-cd/v3/reposerver/repository"
	log "github.com/sirupsen/logrus"
	core "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// cluster stands in for the API server: it has the Secrets, and every AppProject.
type cluster struct {
	client.Client
	secrets []core.Secret
}

func (cluster) Get(context.Context, client.ObjectKey, client.Object, ...client.GetOption) error {
	return nil
}

func (c cluster) List(_ context.Context, into client.ObjectList, given ...client.ListOption) error {
	selector := (&client.ListOptions{}).ApplyOptions(given).LabelSelector
	list := into.(*core.SecretList)
	for _, secret := range c.secrets {
		if selector.Matches(labels.Set(secret.Labels)) {
			list.Items = append(list.Items, *secret.DeepCopy())
		}
	}
	return nil
}

// repos calls the repo-server without the network in between.
type repos struct {
	services.Repos
	server    *repository.Service
	usesGlobs bool
}

func (r repos) GetFiles(ctx context.Context, url, revision, _, pattern string, _ bool,
	_ *argo.SourceIntegrity) (map[string][]byte, error) {
	response, err := r.server.GetGitFiles(ctx, &apiclient.GitFilesRequest{
		Repo: &argo.Repository{Repo: url}, Revision: revision, Path: pattern,
		NewGitFileGlobbingEnabled: r.usesGlobs,
	})
	return response.GetMap(), err
}

func (r repos) GetDirectories(ctx context.Context, url, revision, _ string, _ bool,
	_ *argo.SourceIntegrity) ([]string, error) {
	response, err := r.server.GetGitDirectories(ctx, &apiclient.GitDirectoriesRequest{
		Repo: &argo.Repository{Repo: url}, Revision: revision,
	})
	return response.GetPaths(), err
}

func withCombinations(inner map[string]generators.Generator) map[string]generators.Generator {
	all := maps.Clone(inner)
	all["Matrix"] = generators.NewMatrixGenerator(inner)
	all["Merge"] = generators.NewMergeGenerator(inner)
	return all
}

func expand(server *repository.Service, set argo.ApplicationSet, asked question) (any, error) {
	api := cluster{secrets: asked.Clusters}
	usesGlobs := asked.Settings["applicationsetcontroller.enable.new.git.file.globbing"] == "true"
	leaves := map[string]generators.Generator{
		"List":     generators.NewListGenerator(),
		"Clusters": generators.NewClusterGenerator(api, "argocd"),
		"Git":      generators.NewGitGenerator(repos{server: server, usesGlobs: usesGlobs}, "argocd"),
	}
	apps, _, err := template.GenerateApplications(log.NewEntry(log.StandardLogger()), set,
		withCombinations(withCombinations(leaves)), &utils.Render{}, api)
	return apps, err
}
