about: A Deployment is scaled as its autoscaler would. With the written Application, it stays so.
helm: false
steps:
  - application: [v1.yaml, v1.yaml]
  - sync: v1.yaml
    expect: Succeeded
  - kubectl: [scale, deployment/web, --replicas=3]
    show: [Deployment/web .spec.replicas]
    expect: Idle, Deployment/web has 3
    alone: Succeeded, Deployment/web has 1
  - sync: v1.yaml
    show: [Deployment/web .spec.replicas]
    expect: Succeeded, Deployment/web has 3
    alone: Succeeded, Deployment/web has 1
