add_subdirectory(page)
levelmill_library(export SOURCES csv.cpp format.cpp game_format.cpp html.cpp json_lines.cpp lp.cpp
                          markup.cpp row_lines.cpp sheet.cpp svg.cpp toml.cpp sheet/board_svg.cpp sheet/card_words.cpp
                          sheet/cards.cpp sheet/chain.cpp sheet/illustration.cpp sheet/lights.cpp sheet/panel.cpp
                  USES levelmill_library levelmill_page)
target_include_directories(levelmill_export PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(levelmill_export PRIVATE levelmill_cards levelmill_lights levelmill_lights_ordered
                      ${CSV_LIBRARY} PkgConfig::utf8proc)
