# Reading, solving and generating, all in memory: this program links no HDF5.
levelmill_test(mill SOURCES admission_test.cpp mill_test.cpp scheduler_test.cpp stall_test.cpp
                            ../games/conformance_test.cpp
               USES levelmill_mill ${CMAKE_DL_LIBS})
