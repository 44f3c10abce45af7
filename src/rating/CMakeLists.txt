levelmill_library(rating SOURCES model.cpp rank_correlation.cpp USES levelmill_base)
