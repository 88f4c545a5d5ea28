file(GLOB targets CONFIGURE_DEPENDS *.cpp)

if(NOT WINNOW_FUZZ)
  # Never built. It tells clang-tidy how to read the targets.
  add_library(winnow_fuzz_targets OBJECT EXCLUDE_FROM_ALL ${targets})
  target_link_libraries(winnow_fuzz_targets PRIVATE winnow_domain)
  return()
endif()

# Only the part of domain/ that the parsers need.
get_target_property(sources winnow_domain SOURCES)
list(FILTER sources INCLUDE REGEX
  "resources.cpp|domain/(companies/|dictionaries/|gate/time_|http/message|postings/|prompts/|providers/|text/)")
set_target_properties(winnow_domain PROPERTIES SOURCES "${sources}")
target_compile_options(winnow_domain PUBLIC -fsanitize=fuzzer-no-link)

foreach(source IN LISTS targets)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE winnow_domain -fsanitize=fuzzer)
endforeach()
