package main

import (
	"context"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// A gate may start before its Job exists, and Kubernetes would then try it again.
const gateTries = 3

func isGate(pod object) bool {
	return pod.GetLabels()["hook2wave/role"] == "gate"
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
		err = v.runKubectl(token.Status.Token, pod.Namespace, v.arguments(&pod, pod.Spec.Containers[0]))
		if err == nil || try == gateTries {
			return err
		}
		time.Sleep(time.Second)
	}
}
