deployer: kubectl
