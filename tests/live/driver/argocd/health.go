package argocd

import (
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"hook2wave/tests/live/driver/kubelet"
)

// customHealth stands in for Argo CD's Lua checks, which are not part of the engine.
type customHealth struct{}

func cronJobHealth(obj object) health.HealthStatusCode {
	scheduled, _, _ := unstructured.NestedString(obj.Object, "status", "lastScheduleTime")
	succeeded, _, _ := unstructured.NestedString(obj.Object, "status", "lastSuccessfulTime")
	if succeeded != "" && succeeded < scheduled {
		return health.HealthStatusDegraded
	}
	return health.HealthStatusHealthy
}

func (customHealth) GetResourceHealth(obj object) (*health.HealthStatus, error) {
	switch {
	case obj.GetKind() == "CronJob":
		return &health.HealthStatus{Status: cronJobHealth(obj)}, nil
	case !kubelet.IsOperated(obj):
		return nil, nil
	case kubelet.HasCondition(obj, "Ready"):
		return &health.HealthStatus{Status: health.HealthStatusHealthy}, nil
	}
	return &health.HealthStatus{Status: health.HealthStatusProgressing}, nil
}

func healthOf(obj object) health.HealthStatusCode {
	status, _ := health.GetResourceHealth(obj, customHealth{})
	if status == nil {
		return health.HealthStatusHealthy
	}
	return status.Status
}
