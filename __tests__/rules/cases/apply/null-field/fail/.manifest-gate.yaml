deployer: kubectl-server-side
