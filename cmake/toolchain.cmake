# Designated initialisers leave out members on purpose, and GCC 12 sees overlaps in every string sum.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-restrict)

find_program(CCACHE ccache)
if(CCACHE)
  # Relative paths let every checkout share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()
add_link_options(-Wl,--as-needed)
