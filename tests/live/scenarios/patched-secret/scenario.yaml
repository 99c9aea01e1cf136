about: A task fills in a placeholder Secret. Self-heal runs no task, so it must leave the Secret.
proves: patched-field
does:
  register: [[patch, secret, connector, --patch, '{"data": {"connectorData": "cmVhbA=="}}']]
steps:
  - sync: v1.yaml
    expect: run register, Succeeded
  - refresh:
    show: [Secret/connector .data.connectorData]
    expect: Idle, Secret/connector has cmVhbA==
