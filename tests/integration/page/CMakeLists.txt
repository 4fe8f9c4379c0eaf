foreach(case findings machines hour)
  add_test(NAME page.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${case} $<TARGET_FILE:levelsim>)
  set_tests_properties(page.${case} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
