targets:
  - name: shop
    paths: [app, jobs]
