foreach(way find_package deb fetch_content)
  add_test(NAME install.${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${way} ${PROJECT_BINARY_DIR})
  # Installing and packing both write a manifest into the build's folder.
  set_tests_properties(install.${way} PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK install_manifest)
endforeach()
