# cmake -DSYMBOL=name -DINPUT=file -DOUTPUT=file.cpp -P embed.cmake: the build step of levelmill_embed.
cmake_minimum_required(VERSION 3.25)
file(READ ${INPUT} text)
file(WRITE ${OUTPUT} "#include <string_view>
namespace levelmill::embedded {
using namespace std::string_view_literals;
extern const std::string_view ${SYMBOL} = R\"embedded(${text})embedded\"sv;
}
")
