deployer: flux
