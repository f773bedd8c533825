# Installed before the round. The gate is given the first, and `flux diff` looks for the second.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: caches.platform.example.com
spec:
  group: platform.example.com
  scope: Namespaced
  names: { kind: Cache, plural: caches }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [engine]
              properties:
                engine: { type: string, enum: [redis, memcached] }
                replicas: { type: integer, minimum: 1, default: 1 }
                version: { type: string }
                note: { type: string, nullable: true }
                zone:
                  type: string
                  x-kubernetes-validations:
                    - { rule: self == oldSelf, message: the zone is fixed }
                flags: { type: array, items: { type: string } }
                settings: { type: object, additionalProperties: { type: string } }
                backup:
                  type: object
                  properties:
                    schedule: { type: string }
                    keep: { type: integer }
                users:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: { type: string }
                      admin: { type: boolean }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kustomizations.kustomize.toolkit.fluxcd.io
spec:
  group: kustomize.toolkit.fluxcd.io
  scope: Namespaced
  names: { kind: Kustomization, plural: kustomizations }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
