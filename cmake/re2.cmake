# Defines PkgConfig::re2.
find_file(re2_header re2/re2.h REQUIRED)
file(STRINGS ${re2_header} uses_abseil REGEX "#include \"absl/")
if(NOT uses_abseil)
  pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
  return()
endif()

# pkg-config takes minutes to walk Abseil's dependencies.
find_package(absl CONFIG REQUIRED)
winnow_import(PkgConfig::re2 re2)
target_link_libraries(PkgConfig::re2 INTERFACE absl::strings)

# Debian 13 gives Abseil a string_view of its own, which converts neither to nor from the standard one.
# Older and newer RE2 take both. A copy of that header gets the two conversions; the layout stays the same.
find_file(view_header absl/strings/string_view.h REQUIRED)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${view_header})
file(READ ${view_header} view)
string(REPLACE "  constexpr string_view() noexcept" [[
  template <std::same_as<std::string_view> Standard>
  constexpr string_view(Standard view) noexcept : ptr_(view.data()), length_(view.size()) {}
  constexpr operator std::string_view() const noexcept { return {ptr_, length_}; }
  constexpr string_view() noexcept]] view "${view}")
file(CONFIGURE OUTPUT abseil/absl/strings/string_view.h @ONLY
  CONTENT "#include <concepts>\n#include <string_view>\n@view@")
target_include_directories(PkgConfig::re2 INTERFACE ${CMAKE_BINARY_DIR}/abseil)
