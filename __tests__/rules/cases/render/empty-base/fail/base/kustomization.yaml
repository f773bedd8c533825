kind: Kustomization # expect: render/empty-base required
