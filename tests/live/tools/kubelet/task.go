package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// As in a pod, the namespace is only a default. The flag would refuse objects of any other.
func (v view) runKubectl(token, namespace string, args []string) error {
	kubeconfig, err := os.CreateTemp(v.plan.Folder, "kubeconfig")
	if err != nil {
		return err
	}
	defer os.Remove(kubeconfig.Name())
	_, err = fmt.Fprintf(kubeconfig, "current-context: pod\ncontexts: [{name: pod, context: {namespace: %q}}]\n", namespace)
	if err := errors.Join(err, kubeconfig.Close()); err != nil {
		return err
	}
	access := []string{"--kubeconfig", kubeconfig.Name(), "--server", v.config.Host, "--certificate-authority", v.config.CAFile, "--token", token}
	command := exec.Command(v.kubectl, append(access, args...)...)
	command.Dir = v.plan.Folder
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("kubectl %v: %s", args, output)
	}
	return nil
}

func (v view) takeFailure(name string) (fails bool) {
	v.run.locked(func() {
		if index := slices.IndexFunc(v.run.plan.Fails, func(glob string) bool { return matches(glob, name) }); index >= 0 {
			v.run.plan.Fails, fails = slices.Delete(slices.Clone(v.run.plan.Fails), index, index+1), true
		}
	})
	return fails
}

func (v view) work(pod object, name string) error {
	if v.takeFailure(name) {
		return fmt.Errorf("the scenario says so")
	}
	if isGate(pod) {
		return v.runGate(pod)
	}
	if lacks := v.lacking(pod.GetNamespace(), name); len(lacks) > 0 {
		return fmt.Errorf("it lacks %v", lacks)
	}
	for _, args := range lookUp(v.plan.Does, name) {
		if err := v.runKubectl(v.config.BearerToken, pod.GetNamespace(), args); err != nil {
			return err
		}
	}
	return nil
}

func (v view) runTask(pod object, kind, name string) {
	defer v.run.locked(func() { v.run.busy, v.run.changed = v.run.busy-1, time.Now() })
	what, phase := "run", "Succeeded"
	if err := v.work(pod, name); err != nil {
		log.Printf("%s/%s fails: %v", pod.GetNamespace(), name, err)
		what, phase = "fail", "Failed"
		// One failed pod stands for all of a Job's tries.
		if kind == "Job" {
			_, err := v.client.BatchV1().Jobs(pod.GetNamespace()).Patch(context.Background(), name,
				types.MergePatchType, []byte(`{"spec": {"backoffLimit": 0}}`), metav1.PatchOptions{})
			complain(err)
		}
	}
	if ended := v.setStatus(pod, fields{"phase": phase}); ended != nil && !(isGate(pod) && what == "run") {
		v.run.record(what, name, ended)
	}
	if what == "run" {
		v.run.locked(func() { v.run.succeeded = append(v.run.succeeded, name) })
	}
}
