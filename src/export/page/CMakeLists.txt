# The page's modules become one script: joined in this order, each after those that it imports, without their
# `import` lines and `export` words. So no two of them may have a top-level name in common.
set(modules dom words board lights_hint lights cards_rules cards_hint cards chain_hint chain puzzles drawing
            board_input attempts play stage curve shelf main)
set(script "")
foreach(module ${modules})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${module}.js)
  file(READ ${module}.js text)
  string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
  string(REPLACE "\nexport " "\n" text "${text}")
  string(APPEND script "${text}\n")
endforeach()
file(CONFIGURE OUTPUT page.js CONTENT "@script@" @ONLY)

levelmill_library(page)
levelmill_embed(levelmill_page page_js ${CMAKE_CURRENT_BINARY_DIR}/page.js)
levelmill_embed(levelmill_page page_css page.css)
levelmill_embed(levelmill_page page_html page.html)
levelmill_embed(levelmill_page art_svg ../art.svg)
