# Made with kubectl, and converted with `--import`. The API server adds `spec.mode`.
apiVersion: shop.example.com/v1
kind: Machine
metadata: {name: lathe, namespace: default, labels: {made_by: hand}}
spec:
  ratio: 0.5
  enabled: false
  podCIDRs: [192.0.2.0/24]
  port: http
  extra: {snake_key: {camelKey: [1, two]}}
