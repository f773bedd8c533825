replicaCount: 2 # expect: flux/stray-file invalid
