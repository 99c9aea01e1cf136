// Argo CD's controller, repo-server and plugin server, unchanged, in one program.
//
// usage: argocd controller|repo-server|cmp-server [FLAG...]
//
// As in Argo CD's image, a link such as argocd-repo-server also picks the program.
// Argo CD's own main also links its API server, UI and CLI, which take minutes more to build.
package main

import (
	"log"
	"os"
	"path/filepath"
	"strings"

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
	args := os.Args[1:]
	if name, isLink := strings.CutPrefix(filepath.Base(os.Args[0]), "argocd-"); isLink {
		args = append([]string{name}, args...)
	}
	if len(args) == 0 || programs[args[0]] == nil {
		log.Fatal("usage: argocd controller|repo-server|cmp-server [FLAG...]")
	}
	command := programs[args[0]]()
	command.SetArgs(args[1:])
	if command.Execute() != nil {
		os.Exit(1)
	}
}
