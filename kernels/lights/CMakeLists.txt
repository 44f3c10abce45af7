target_sources(levelmill_kernels PRIVATE draws.cpp greedy_word.cpp lighten.cpp residues.cpp tiles.cpp trellis.cpp
               walsh.cpp words.cpp)
