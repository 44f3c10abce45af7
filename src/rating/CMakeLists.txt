levelmill_library(rating SOURCES model.cpp USES levelmill_base)
