# Generates the table behind domain/resources.hpp from every file under the given folders.
function(winnow_embed variable)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  set(index 0)
  foreach(file IN LISTS files)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${file})
    set(symbol winnow_resource_${index})
    string(APPEND blobs
      "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${file}\"\n${symbol}_end:\n.popsection)\");\n"
      "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "      {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(output ${CMAKE_BINARY_DIR}/embedded_resources.cpp)
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "domain/resources.hpp"
@blobs@
std::span<const winnow::Resource> winnow::resources() {
  static const Resource all[] = {
@entries@  };
  return all;
}
]])
  set_source_files_properties(${output} PROPERTIES OBJECT_DEPENDS "${files}")
  set(${variable} ${output} PARENT_SCOPE)
endfunction()
