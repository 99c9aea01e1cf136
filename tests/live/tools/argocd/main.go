// Argo CD's controller, repo-server and plugin server, unchanged, in one program.
//
// usage: argocd controller|repo-server|cmp-server [FLAG...]
//
// Argo CD's own main also links its API server, UI and CLI, which take minutes more to build.
package main

import (
	"log"
	"os"

	controller "github.com/argoproj/argo-cd/v3/cmd/argocd-application-controller/commands"
	cmpserver "github.com/argoproj/argo-cd/v3/cmd/argocd-cmp-server/commands"
	reposerver "github.com/argoproj/argo-cd/v3/cmd/argocd-repo-server/commands"
	"github.com/spf13/cobra"
	// Publishes the work queues' metrics, as it does in Argo CD's own build.
	_ "sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
)

var programs = map[string]func() *cobra.Command{
	"controller":  controller.NewCommand,
	"repo-server": reposerver.NewCommand,
	"cmp-server":  cmpserver.NewCommand,
}

func main() {
	if len(os.Args) < 2 || programs[os.Args[1]] == nil {
		log.Fatal("usage: argocd controller|repo-server|cmp-server [FLAG...]")
	}
	command := programs[os.Args[1]]()
	command.SetArgs(os.Args[2:])
	if command.Execute() != nil {
		os.Exit(1)
	}
}
