target_sources(levelmill_kernels PRIVATE residues.cpp trellis.cpp walsh.cpp)
