target_sources(levelmill_kernels PRIVATE lighten.cpp residues.cpp tiles.cpp trellis.cpp walsh.cpp words.cpp)
