apiVersion: v2
name: login
version: 1.0.0
