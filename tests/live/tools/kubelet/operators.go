package kubelet

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Custom kinds that get a Ready condition, with the Secret that each makes, if any.
var operated = map[string]func(object) string{
	"Certificate":    func(obj object) string { return text(obj, "spec", "secretName") },
	"ExternalSecret": func(obj object) string { return cmp.Or(text(obj, "spec", "target", "name"), obj.GetName()) },
	"Cluster":        func(obj object) string { return obj.GetName() + "-app" },
	"Issuer":         nil,
	"ClusterIssuer":  nil,
	"SecretStore":    nil,
	"ScaledObject":   nil,
}

// IsOperated says whether the fake operator gives obj a Ready condition.
func IsOperated(obj object) bool {
	_, known := operated[obj.GetKind()]
	return known
}

// HasCondition says whether the condition of that type is true.
func HasCondition(obj object, conditionType string) bool {
	conditions, _, _ := unstructured.NestedSlice(obj.Object, "status", "conditions")
	return slices.ContainsFunc(conditions, func(item any) bool {
		condition, _ := item.(fields)
		return condition["type"] == conditionType && condition["status"] == "True"
	})
}

func condition(conditionType, status, reason string) fields {
	return fields{"conditions": []any{fields{
		"type": conditionType, "status": status, "reason": reason, "message": "", "lastTransitionTime": metav1.Now(),
	}}}
}

func (v view) autoscale(autoscaler object) {
	target := text(autoscaler, "spec", "scaleTargetRef", "kind") + "/" + text(autoscaler, "spec", "scaleTargetRef", "name")
	if v.find(autoscaler.GetNamespace(), target) == nil {
		if v.run.once("fail", autoscaler) {
			v.setStatus(autoscaler, condition("AbleToScale", "False", "FailedGetScale"))
		}
	} else if v.run.once("ready", autoscaler) {
		v.setStatus(autoscaler, condition("AbleToScale", "True", "ReadyForNewScale"))
	}
}

func (v view) reconcile(obj object) {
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
	if secretOf := operated[obj.GetKind()]; secretOf != nil {
		secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
			Name: secretOf(obj), OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(obj, obj.GroupVersionKind())},
		}}
		_, err := v.client.CoreV1().Secrets(obj.GetNamespace()).Create(context.Background(), secret, metav1.CreateOptions{})
		complain(err)
	}
	v.setStatus(obj, condition("Ready", "True", "Ready"))
}

func (v view) operate(obj object) {
	switch kind := obj.GetKind(); {
	case obj.GetDeletionTimestamp() != nil || anyMatches(v.plan.Unready, describe(obj)):
	case kind == "Ingress" || (kind == "Service" && text(obj, "spec", "type") == "LoadBalancer"):
		if v.run.once("address", obj) {
			v.setStatus(obj, fields{"loadBalancer": fields{"ingress": []any{fields{"hostname": "lb.invalid"}}}})
		}
	case kind == "HorizontalPodAutoscaler":
		v.autoscale(obj)
	case IsOperated(obj):
		v.reconcile(obj)
	}
}
