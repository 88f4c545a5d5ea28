winnow_sources(sources tools/winnow)
add_executable(winnow ${sources})
target_link_libraries(winnow PRIVATE winnow_infra $<TARGET_NAME_IF_EXISTS:winnow_actors>)
set_property(SOURCE winnow/main.cpp PROPERTY COMPILE_DEFINITIONS WINNOW_VERSION="${PROJECT_VERSION}")
# Parsing one command line needs no optimiser, which triples this file's build time.
set_property(SOURCE winnow/main.cpp PROPERTY COMPILE_OPTIONS -O0)

winnow_sources(sources tools/fake_provider)
if(sources)
  add_executable(winnow-fake-provider ${sources})
  target_link_libraries(winnow-fake-provider PRIVATE winnow_infra)
endif()
