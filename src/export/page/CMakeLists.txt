find_program(ESBUILD esbuild REQUIRED)
file(GLOB modules CONFIGURE_DEPENDS *.js)
set(script ${CMAKE_CURRENT_BINARY_DIR}/page.js)
add_custom_command(OUTPUT ${script} DEPENDS ${modules} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM
  COMMAND ${ESBUILD} main.js --bundle --format=esm --target=es2021 --charset=utf8 --log-level=warning
          --outfile=${script})

levelmill_library(page)
levelmill_embed(levelmill_page page_js ${script})
levelmill_embed(levelmill_page page_css page.css)
levelmill_embed(levelmill_page page_html page.html)
levelmill_embed(levelmill_page art_svg ../art.svg)
