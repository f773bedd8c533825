apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - {name: c0, image: 'ko://example.com/cmd/web'}
    - {name: c1, image: '//cmd/web:image'}
    - {name: c2, image: '$(IMAGE)'}
    - {name: c3, image: '$IMAGE'}
    - {name: c4, image: 'IMAGE'}
    - {name: c5, image: 'gcr.io/PROJECT_ID/web:1'}
    - {name: c6, image: '<your-image>'}
    - {name: c7, image: 'web:{{ .Values.tag }}'}
    - {name: c8, image: 'web:#{tag}#'}
    - {name: c9, image: 'web:%tag%'}
    - {name: c10, image: '__image__'}
    - {name: c11, image: '@image@'}
    - {name: c12, image: 'web@sha256:DIGEST'}
    - {name: c13, image: 'web@sha256:...'}
    - {name: c14, image: '_'}
    - {name: c15, image: '[registry]/web'}
    - {name: c16, image: '((image))'}
    - {name: c17, image: 'replaceMe'}
