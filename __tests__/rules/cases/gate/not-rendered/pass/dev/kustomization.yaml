components:
  - ../debug
