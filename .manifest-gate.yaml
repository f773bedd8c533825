# The starter policies are for teams to copy, and are not deployed with the examples beside them.
exclude: [./examples/policies]
