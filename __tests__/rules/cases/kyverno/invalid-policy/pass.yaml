apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy # expect: schema/missing-schema notFound
metadata:
  name: own-registry
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}
  variables:
    - name: images
      expression: object.spec.containers.map(c, c.image)
  validations:
    - expression: variables.images.all(i, image(i).registry() == 'example.com')
