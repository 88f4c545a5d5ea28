# What Debian wants beyond `cmake --install`. CPack runs this on the staged files.
set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)

file(RENAME ${usr}/share/zsh/site-functions ${usr}/share/zsh/vendor-completions)
file(COPY ${CMAKE_CURRENT_LIST_DIR}/copyright DESTINATION ${usr}/share/doc/winnow NO_SOURCE_PERMISSIONS)

execute_process(COMMAND date -R OUTPUT_VARIABLE now COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${usr}/share/doc/winnow/changelog "winnow (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Built from source.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}")
execute_process(COMMAND gzip -9n ${usr}/share/doc/winnow/changelog COMMAND_ERROR_IS_FATAL ANY)
