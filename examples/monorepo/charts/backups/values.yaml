crds:
  enabled: false
