# It checks the generator and the solver, so it must link neither them nor the kernels.
levelmill_library(lights_audit SOURCES audit.cpp identity.cpp USES levelmill_contract)
