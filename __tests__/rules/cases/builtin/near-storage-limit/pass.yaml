apiVersion: apps/v1
kind: ControllerRevision
metadata:
  name: web
revision: 1
data:
  text: &a |
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
  ten: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
  hundred: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
  more: [*c, *c, *c, *c, *c, *c, *c]
