apiVersion: apps/v1
kind: ControllerRevision
metadata: # expect: builtin/near-storage-limit tooLong
  name: web
revision: 1
data:
  text: &a |
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
  ten: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
  hundred: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
  twenty: [*b, *b]
  more: [*c, *c, *c, *c, *c, *c, *c]
