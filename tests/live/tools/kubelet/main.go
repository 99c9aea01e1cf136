// Stands in for all that a control plane on loopback lacks: a kubelet, a scheduler, a volume
// binder, a load balancer and operators. It starts no container.
//
// usage: kubelet KUBECONFIG KUBECTL
//
// It reads one JSON request a line, serves them concurrently, and answers each with a line.
package main

import (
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
)

type request struct {
	ID     int
	Action string
	// Scope is part of the name or namespace of all that belongs to one run. Empty is everything.
	Scope string
	Plan  Plan
}

type reply struct {
	ID     int    `json:"id"`
	Result any    `json:"result"`
	Error  string `json:"error,omitempty"`
}

func serve(node *Kubelet, r request) (any, error) {
	run := node.Run(r.Scope)
	switch r.Action {
	case "plan":
		run.SetPlan(r.Plan)
		return nil, nil
	case "settle":
		run.Settle()
		return nil, nil
	case "events":
		return run.TakeEvents(), nil
	case "progress":
		return fields{"stalled": run.Stalled(), "blocked": run.Blocked()}, nil
	case "end":
		node.Forget(r.Scope)
		return nil, nil
	}
	return nil, fmt.Errorf("unknown action %q", r.Action)
}

func connect(kubeconfig, kubectl string) (*Kubelet, error) {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	objects, err := watchEverything(config)
	if err != nil {
		return nil, err
	}
	return Start(config, objects, kubectl)
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: kubelet KUBECONFIG KUBECTL")
	}
	klog.SetLogger(logr.Discard())
	rest.SetDefaultWarningHandler(rest.NoWarnings{})
	node, err := connect(os.Args[1], os.Args[2])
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
			result, err := serve(node, r)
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
