package main

import (
	"context"
	"regexp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var variablePattern = regexp.MustCompile(`\$\$|\$\([^)]*\)`)

// expand replaces each $(NAME) that is defined, and $$ by $.
func expand(text string, values map[string]string) string {
	return variablePattern.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$$" {
			return "$"
		}
		if value, isDefined := values[match[2:len(match)-1]]; isDefined {
			return value
		}
		return match
	})
}

// configMapData is empty for an absent ConfigMap. A pod starts without one only if it is optional.
func (v view) configMapData(namespace, name string) map[string]string {
	holder, err := v.client.CoreV1().ConfigMaps(namespace).Get(context.Background(), name, metav1.GetOptions{})
	complain(err)
	return holder.Data
}

// environment follows the kubelet: a later source of envFrom wins, and env beats them all.
func (v view) environment(pod *corev1.Pod, container corev1.Container) map[string]string {
	values := map[string]string{}
	for _, source := range container.EnvFrom {
		if source.ConfigMapRef != nil {
			for key, value := range v.configMapData(pod.Namespace, source.ConfigMapRef.Name) {
				values[source.Prefix+key] = value
			}
		}
	}
	for _, variable := range container.Env {
		if variable.ValueFrom == nil {
			values[variable.Name] = expand(variable.Value, values)
		} else if source := variable.ValueFrom.ConfigMapKeyRef; source != nil {
			if value, exists := v.configMapData(pod.Namespace, source.Name)[source.Key]; exists {
				values[variable.Name] = value
			}
		}
	}
	return values
}

func (v view) arguments(pod *corev1.Pod, container corev1.Container) (args []string) {
	values := v.environment(pod, container)
	for _, arg := range container.Args {
		args = append(args, expand(arg, values))
	}
	return args
}
