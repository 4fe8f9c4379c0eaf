foreach(part cpp_example lua_example bad_libraries globals network interrupted_shrinking)
  add_test(NAME drivers.${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${part} $<TARGET_FILE:levelsim>)
  set_tests_properties(drivers.${part} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
