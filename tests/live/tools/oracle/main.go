// Argo CD's own repo-server, generators and template code, asked about many apps and sets.
//
// usage: oracle <QUESTIONS >ANSWERS
//
// Each line of the input is a question in JSON, and gets one line with the resources or an error.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	argo "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	repocache "github.com/argoproj/argo-cd/v3/reposerver/cache"
	"github.com/argoproj/argo-cd/v3/reposerver/metrics"
	"github.com/argoproj/argo-cd/v3/reposerver/repository"
	"github.com/argoproj/argo-cd/v3/util/cache"
	"github.com/argoproj/argo-cd/v3/util/git"
	log "github.com/sirupsen/logrus"
	core "k8s.io/api/core/v1"
)

type question struct {
	// An Application or an ApplicationSet.
	Resource json.RawMessage
	Clusters []core.Secret
	// Keys of argocd-cm and argocd-cmd-params-cm.
	Settings    map[string]string
	KubeVersion string
	APIVersions []string
}

type answer struct {
	Resources any    `json:"resources"`
	Error     string `json:"error,omitempty"`
}

func newRepoServer(includesHidden bool) *repository.Service {
	folder, err := os.MkdirTemp("", "oracle")
	if err != nil {
		log.Fatal(err)
	}
	memory := cache.NewCache(cache.NewInMemoryCache(time.Hour))
	settings := repository.RepoServerInitConstants{IncludeHiddenDirectories: includesHidden}
	return repository.NewService(metrics.NewMetricsServer(),
		repocache.NewCache(memory, time.Hour, time.Hour, time.Minute), settings,
		git.NoopCredsStore{}, folder)
}

func ask(server *repository.Service, asked question) (resources any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	var app argo.Application
	var set argo.ApplicationSet
	if err := json.Unmarshal(asked.Resource, &set); err != nil {
		return nil, err
	}
	if set.Kind == "ApplicationSet" {
		return expand(server, set, asked)
	}
	if err := json.Unmarshal(asked.Resource, &app); err != nil {
		return nil, err
	}
	return render(server, app, asked)
}

func main() {
	log.SetLevel(log.FatalLevel)
	servers := map[bool]*repository.Service{false: newRepoServer(false), true: newRepoServer(true)}
	questions, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var asked question
		if err := questions.Decode(&asked); err == io.EOF {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		server := servers[asked.Settings["reposerver.include.hidden.directories"] == "true"]
		resources, err := ask(server, asked)
		given := answer{Resources: resources}
		if err != nil {
			given.Error = err.Error()
		}
		if err := answers.Encode(given); err != nil {
			log.Fatal(err)
		}
	}
}
