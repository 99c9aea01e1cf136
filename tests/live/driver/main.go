// The live suite's driver: Argo CD's sync engine and a fake kubelet, on one cluster.
//
// usage: driver KUBECONFIG KUBECTL
//
// It reads one JSON request a line, serves them concurrently, and answers each with a line.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"sync"

	"github.com/go-logr/logr"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"

	"hook2wave/tests/live/driver/argocd"
	"hook2wave/tests/live/driver/kubelet"
)

type request struct {
	ID     int
	Action string
	// Scope is part of the name or namespace of all that belongs to one run. Empty is everything.
	Scope string
	App   argocd.App
	Plan  kubelet.Plan
}

type reply struct {
	ID     int    `json:"id"`
	Result any    `json:"result"`
	Error  string `json:"error,omitempty"`
}

func serve(ctx context.Context, argo *argocd.Cluster, node *kubelet.Kubelet, r request) (any, error) {
	run := node.Run(r.Scope)
	app := argo.Controller(r.App, run)
	switch r.Action {
	case "plan":
		run.SetPlan(r.Plan)
		return nil, nil
	case "events":
		return run.TakeEvents(), nil
	case "progress":
		return map[string]any{"stalled": run.Stalled(), "blocked": run.Blocked()}, nil
	case "end":
		node.Forget(r.Scope)
		return nil, nil
	case "status":
		return app.Status(ctx)
	case "sync":
		return app.Sync(ctx)
	case "auto-sync":
		return app.AutoSync(ctx)
	case "self-heal":
		return app.SelfHeal(ctx)
	case "delete":
		return app.Delete(ctx)
	}
	return nil, fmt.Errorf("unknown action %q", r.Action)
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: driver KUBECONFIG KUBECTL")
	}
	klog.SetLogger(logr.Discard())
	rest.SetDefaultWarningHandler(rest.NoWarnings{})
	config, err := clientcmd.BuildConfigFromFlags("", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	config.QPS = -1
	argo, err := argocd.Connect(config)
	if err != nil {
		log.Fatal(err)
	}
	node, err := kubelet.Start(config, argo.Cache, os.Args[2])
	if err != nil {
		log.Fatal(err)
	}

	var writing sync.Mutex
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	requests.DisallowUnknownFields()
	for {
		var r request
		if err := requests.Decode(&r); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		go func() {
			result, err := serve(context.Background(), argo, node, r)
			answer := reply{ID: r.ID, Result: result}
			if err != nil {
				answer.Error = err.Error()
			}
			writing.Lock()
			defer writing.Unlock()
			if err := replies.Encode(answer); err != nil {
				log.Fatal(err)
			}
		}()
	}
}
