find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json url)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(Threads REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(PkgConfig REQUIRED)

pkg_check_modules(vectorscan REQUIRED IMPORTED_TARGET libhs)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(xlsx REQUIRED IMPORTED_TARGET libzip expat xlsxwriter)
pkg_check_modules(database_clients REQUIRED IMPORTED_TARGET libmariadb libpq sqlite3)

# For libraries that ship neither a CMake package nor a pkg-config file.
function(winnow_import target library)
  find_library(${library}_path ${library} REQUIRED)
  add_library(${target} UNKNOWN IMPORTED)
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION ${${library}_path})
endfunction()

include(cmake/re2.cmake)
winnow_import(caf::core caf_core)
winnow_import(csv::csv csv)
winnow_import(soci::core soci_core)
winnow_import(soci::mysql soci_mysql)
winnow_import(soci::postgresql soci_postgresql)
winnow_import(soci::sqlite3 soci_sqlite3)

set(WINNOW_DOMAIN_LIBRARIES
  Boost::json
  Boost::url
  fmt::fmt
  ICU::uc
  PkgConfig::re2
  PkgConfig::sodium
  PkgConfig::vectorscan)

set(WINNOW_INFRA_LIBRARIES
  csv::csv
  PkgConfig::xlsx
  OpenSSL::SSL
  PkgConfig::database_clients
  soci::core
  soci::mysql
  soci::postgresql
  soci::sqlite3
  spdlog::spdlog
  Threads::Threads
  yaml-cpp)

pkg_check_modules(gumbo REQUIRED IMPORTED_TARGET gumbo)
list(APPEND WINNOW_DOMAIN_LIBRARIES ICU::i18n PkgConfig::gumbo)

winnow_import(simdjson::library simdjson)
list(APPEND WINNOW_DOMAIN_LIBRARIES simdjson::library)
winnow_import(hiredis::hiredis hiredis)
list(APPEND WINNOW_INFRA_LIBRARIES hiredis::hiredis)
pkg_check_modules(kafka REQUIRED IMPORTED_TARGET rdkafka)
list(APPEND WINNOW_INFRA_LIBRARIES PkgConfig::kafka)

winnow_import(curl::curl curl)
list(APPEND WINNOW_INFRA_LIBRARIES curl::curl)

winnow_import(linear::linear linear)
list(APPEND WINNOW_DOMAIN_LIBRARIES linear::linear)
