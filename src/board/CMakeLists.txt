levelmill_library(board SOURCES board.cpp board_keys.cpp motion.cpp picture.cpp scene.cpp symmetry.cpp
                  USES levelmill_base)
