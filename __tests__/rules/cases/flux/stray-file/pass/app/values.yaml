replicaCount: 2
