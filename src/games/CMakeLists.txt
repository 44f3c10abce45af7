levelmill_library(contract
                  SOURCES bulk.cpp game.cpp generator.cpp integer_program.cpp lesson.cpp plan_stop.cpp storage.cpp
                  USES levelmill_board levelmill_rating)

levelmill_library(games SOURCES registry.cpp USES levelmill_contract)
# Each game's folder makes its library and links it into levelmill_games.
add_subdirectory(lights)
add_subdirectory(cards)
add_subdirectory(chain)
