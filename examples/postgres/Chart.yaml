apiVersion: v2
name: shop
description: An app with its own PostgreSQL, and the hooks that such charts have
version: 1.0.0
