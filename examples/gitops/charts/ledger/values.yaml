replicas: 1
password: ""
