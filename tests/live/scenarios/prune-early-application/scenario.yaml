about: PruneLast=true on the Application keeps the old database until the export has run.
application: {syncOptions: [PruneLast=true]}
config: {pruneLast: application}
helm: false
steps:
  - sync: v1.yaml
    expect: run export, Succeeded
  - sync: v2.yaml
    expect: run export, delete Deployment/old-db, Succeeded
