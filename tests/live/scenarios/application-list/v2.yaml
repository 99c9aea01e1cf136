apiVersion: example.com/v1
kind: Widget
metadata: {name: w}
spec:
  backends:
    - name: a
      token: {{ randAlphaNum 16 }}
      image: example.com/app:2
