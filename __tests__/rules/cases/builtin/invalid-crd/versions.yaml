apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions: [] # expect: builtin/invalid-crd required
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  names: {kind: Gadget, plural: gadgets}
  scope: Namespaced
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
    - {name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}} # expect: builtin/invalid-crd invalid
    - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}} # expect: builtin/invalid-crd duplicate
    - {name: v1.0, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}} # expect: builtin/invalid-crd invalid
    - {name: v3, served: false, storage: false} # expect: builtin/invalid-crd required
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: bolts.example.com}
spec:
  group: example.com
  names: {kind: Bolt, plural: bolts}
  scope: Namespaced
  versions:
    - {name: v1, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}} # expect: builtin/invalid-crd invalid
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: nuts.example.com}
spec:
  group: example.com
  names: {kind: Nut, plural: nuts}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      deprecationWarning: Use v2. # expect: builtin/invalid-crd invalid
      schema: {openAPIV3Schema: {type: object}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pins.example.com}
spec:
  group: example.com
  names: {kind: Pin, plural: pins}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      deprecated: true
      deprecationWarning: "Use v2.\n" # expect: builtin/invalid-crd invalid
      schema: {openAPIV3Schema: {type: object}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pegs.example.com}
spec:
  group: example.com
  names: {kind: Peg, plural: pegs}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object}}
      subresources:
        scale:
          specReplicasPath: .status.replicas # expect: builtin/invalid-crd invalid
          statusReplicasPath: status.replicas # expect: builtin/invalid-crd invalid
          labelSelectorPath: .metadata.labels # expect: builtin/invalid-crd invalid
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: rivets.example.com}
spec:
  group: example.com
  names: {kind: Rivet, plural: rivets}
  scope: Namespaced
  preserveUnknownFields: true # expect: builtin/invalid-crd invalid
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: screws.example.com}
spec:
  group: example.com
  names: {kind: Screw, plural: screws}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object}}
      deprecated: true
      deprecationWarning: Use v2.
      subresources:
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
