{{- if .Values.crds.enabled }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: schedules.backups.example.com
  labels:
    app.kubernetes.io/instance: {{ .Release.Name }}
spec:
  group: backups.example.com
  scope: Namespaced
  names: {kind: Schedule, plural: schedules}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: A Schedule takes backups of one object.
          properties:
            spec:
              type: object
              properties:
                cron: {type: string, description: When to take one.}
                keepLast: {type: integer, format: int32, description: How many to keep.}
                targetName: {type: string, description: The object's name.}
{{- end }}
