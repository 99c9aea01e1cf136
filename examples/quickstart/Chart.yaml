apiVersion: v2
name: quickstart
description: Two hooks, to show the rewrite on one screen
version: 1.0.0
