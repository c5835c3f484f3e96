# Converted with the component, for a cluster that has neither the CRDs nor the Namespace.
apiVersion: shop.example.com/v1
kind: Machine
metadata: {name: press, namespace: works}
spec:
  size: 2
  mode: loud
  max-retries: 3
  from: here
  parts: [{partNumber: A-1}]
  limits: {open_files: {softLimit: 7}}
---
apiVersion: v1
kind: Namespace
metadata: {name: works}
---
# The official class requires `limits` and an API server does not, so this object of the core group stays untyped.
apiVersion: v1
kind: LimitRange
metadata: {name: none, namespace: works}
spec: {}
