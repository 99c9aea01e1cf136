package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// One pod stands for all that Kubernetes would start, with no wait of ten seconds between them. A
// gate may start before its Job exists, and the probe of an install fails once.
const gateTries = 3

func isGate(pod object) bool {
	return pod.GetLabels()["hook2wave/role"] == "gate"
}

// mount writes the pod's ConfigMap volumes below root, and points the arguments there.
func (v view) mount(root string, pod *corev1.Pod, container corev1.Container, args []string) error {
	for _, mount := range container.VolumeMounts {
		at := slices.IndexFunc(pod.Spec.Volumes, func(each corev1.Volume) bool { return each.Name == mount.Name })
		source := pod.Spec.Volumes[at].ConfigMap
		if source == nil {
			continue
		}
		for key, value := range v.configMapData(pod.Namespace, source.Name) {
			if err := os.WriteFile(filepath.Join(root, key), []byte(value), 0o600); err != nil {
				return err
			}
		}
		for i, arg := range args {
			args[i] = strings.ReplaceAll(arg, "="+mount.MountPath+"/", "="+root+"/")
		}
	}
	return nil
}

func (v view) runContainers(token string, pod *corev1.Pod) error {
	root, err := os.MkdirTemp(v.plan.Folder, "volume")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		args := v.arguments(pod, container)
		if err := v.mount(root, pod, container, args); err != nil {
			return err
		}
		if err := v.runKubectl(token, pod.Namespace, args); err != nil {
			return err
		}
	}
	return nil
}

// runGate runs the real kubectl, with only the rights of the gate's own ServiceAccount.
func (v view) runGate(obj object) error {
	var pod corev1.Pod
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &pod); err != nil {
		return err
	}
	token, err := v.client.CoreV1().ServiceAccounts(pod.Namespace).CreateToken(context.Background(),
		pod.Spec.ServiceAccountName, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	for try := 1; ; try++ {
		err = v.runContainers(token.Status.Token, &pod)
		if err == nil || try == gateTries {
			return err
		}
		time.Sleep(time.Second)
	}
}
