levelmill_library(pack SOURCES chunk.cpp dataset.cpp direct_read.cpp hdf5.cpp reader.cpp stream_driver.cpp stream_file.cpp
                  writer.cpp USES levelmill_base)
target_link_libraries(levelmill_pack PRIVATE hdf5::hdf5 levelmill_kernels PkgConfig::deflate)
