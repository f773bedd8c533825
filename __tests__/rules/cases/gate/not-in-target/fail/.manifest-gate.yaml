targets:
  - name: shop
    paths: [app]
