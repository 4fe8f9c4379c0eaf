foreach(part manual rules doubts refusals types)
  add_test(NAME unity.${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${part} $<TARGET_FILE:levelsim>)
  set_tests_properties(unity.${part} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
