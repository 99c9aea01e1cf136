package main

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// operator is what stands in for a custom kind's controller.
type operator struct {
	phase  string              // that Argo CD's health check wants, beside a Ready condition
	secret func(object) string // that it makes
	ready  string              // the type of that condition, if it is not Ready
	state  string
}

var operators = map[string]operator{
	"Certificate": {secret: func(obj object) string { return text(obj, "spec", "secretName") }},
	"ExternalSecret": {secret: func(obj object) string {
		return cmp.Or(text(obj, "spec", "target", "name"), obj.GetName())
	}},
	"Cluster": {
		phase:  "Cluster in healthy state",
		secret: func(obj object) string { return obj.GetName() + "-app" },
	},
	"Subscription":            {state: "AtLatestKnown"},
	"Prometheus":              {ready: "Available"},
	"Alertmanager":            {ready: "Available"},
	"Backup":                  {phase: "Completed"},
	"Schedule":                {phase: "Enabled"},
	"Issuer":                  {},
	"ClusterIssuer":           {},
	"SecretStore":             {},
	"ScaledObject":            {},
	"ResourceGraphDefinition": {},
}

func condition(obj object, conditionType, status, reason string) fields {
	return fields{"conditions": []any{fields{
		"type": conditionType, "status": status, "reason": reason, "message": "",
		"lastTransitionTime": metav1.Now(), "observedGeneration": obj.GetGeneration(),
	}}}
}

func (v view) autoscale(autoscaler object) {
	target := text(autoscaler, "spec", "scaleTargetRef", "kind") + "/" + text(autoscaler, "spec", "scaleTargetRef", "name")
	if v.find(autoscaler.GetNamespace(), target) == nil {
		if v.run.once("fail", autoscaler) {
			v.setStatus(autoscaler, condition(autoscaler, "AbleToScale", "False", "FailedGetScale"))
		}
	} else if v.run.once("ready", autoscaler) {
		v.setStatus(autoscaler, condition(autoscaler, "AbleToScale", "True", "ReadyForNewScale"))
	}
}

func (v view) reconcile(obj object, does operator) {
	lacks := v.lacking(obj.GetNamespace(), describe(obj))
	if name := v.plan.Operators[obj.GetKind()]; name != "" {
		if operator := v.find(obj.GetNamespace(), "Deployment/"+name); operator == nil || !hasReadyPods(operator) {
			lacks = append(lacks, "its operator")
		}
	}
	v.run.block(obj, describe(obj), lacks)
	if len(lacks) > 0 || !v.run.once("ready", obj) {
		return
	}
	if does.secret != nil {
		secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
			Name: does.secret(obj), OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(obj, obj.GroupVersionKind())},
		}}
		_, err := v.client.CoreV1().Secrets(obj.GetNamespace()).Create(context.Background(), secret, metav1.CreateOptions{})
		complain(err)
	}
	status := condition(obj, cmp.Or(does.ready, "Ready"), "True", "Ready")
	if does.state != "" {
		status["state"] = does.state
	}
	if does.phase != "" {
		status["phase"] = does.phase
	}
	v.setStatus(obj, status)
}

func (v view) operate(obj object) {
	does, isOperated := operators[obj.GetKind()]
	switch kind := obj.GetKind(); {
	case obj.GetDeletionTimestamp() != nil || anyMatches(v.plan.Unready, describe(obj)):
	case kind == "Ingress" || (kind == "Service" && text(obj, "spec", "type") == "LoadBalancer"):
		if v.run.once("address", obj) {
			v.setStatus(obj, fields{"loadBalancer": fields{"ingress": []any{fields{"hostname": "lb.invalid"}}}})
		}
	case kind == "HorizontalPodAutoscaler":
		v.autoscale(obj)
	case isOperated:
		v.reconcile(obj, does)
	}
}
