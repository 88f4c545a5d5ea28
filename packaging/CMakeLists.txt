include(GNUInstallDirs)

install(TARGETS winnow)
install(FILES winnow.service DESTINATION lib/systemd/system)
install(FILES winnow.sysusers DESTINATION lib/sysusers.d RENAME winnow.conf)
install(FILES ../README.md ../README.zh.md ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
install(DIRECTORY ../config/samples DESTINATION ${CMAKE_INSTALL_DATADIR}/winnow)
install(FILES ../config/rules.yaml ../config/openapi.yaml DESTINATION ${CMAKE_INSTALL_DATADIR}/winnow)

# The service's settings name its database in full, so that commands find it from any folder.
set(example ${PROJECT_SOURCE_DIR}/config/winnow.example.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${example})
file(READ ${example} settings)
string(REGEX REPLACE "^# Copy[^\n]*" "# Uncomment what you need. The manual's reference.md lists every key."
  settings "${settings}")
string(REPLACE "sqlite://winnow.db" "sqlite:///var/lib/winnow/winnow.db" settings "${settings}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/winnow.yaml "${settings}")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/winnow.yaml DESTINATION ${CMAKE_INSTALL_DATADIR}/winnow)

# Installs what a pipeline prints. It runs at install time, so it describes the binary that goes with it.
function(winnow_install_output destination pipeline)
  cmake_path(GET destination FILENAME name)
  cmake_path(GET destination PARENT_PATH folder)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/${name})
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/generated)
  install(CODE "execute_process(COMMAND ${pipeline} OUTPUT_FILE [[${output}]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${output} DESTINATION ${folder})
endfunction()

set(binary "[[$<TARGET_FILE:winnow>]]")
set(compressed "COMMAND gzip -9n")
winnow_install_output(${CMAKE_INSTALL_MANDIR}/man1/winnow.1.gz "${binary} manual ${compressed}")
winnow_install_output(${CMAKE_INSTALL_DATADIR}/bash-completion/completions/winnow "${binary} completion bash")
winnow_install_output(${CMAKE_INSTALL_DATADIR}/zsh/site-functions/_winnow "${binary} completion zsh")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Winnow <winnow@example.invalid>" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "quality gate and model-driven cleaner for crawled data")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION [[
Winnow turns dirty crawled rows into clean business data. Rules check and
repair each record, and a language model structures Chinese job postings and
completes their companies. It is one daemon with a web console, on SQLite,
MySQL, MariaDB or PostgreSQL.]])
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Symbols do not show that the MariaDB client must take options in place of a host.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "ca-certificates, libmariadb3 (>= 1:10.11), systemd-standalone-sysusers | systemd-sysusers")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/debian/)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian/stage.cmake)
include(CPack)
