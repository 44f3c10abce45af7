levelmill_library(rating SOURCES model.cpp rank_correlation.cpp USES levelmill_base)
levelmill_library(fitting SOURCES fit.cpp USES levelmill_rating)
target_link_libraries(levelmill_fitting PRIVATE Eigen3::Eigen)
