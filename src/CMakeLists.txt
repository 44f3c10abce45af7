# A folder includes only from those above it.
add_subdirectory(base)
add_subdirectory(board)
add_subdirectory(rating)
add_subdirectory(games)
