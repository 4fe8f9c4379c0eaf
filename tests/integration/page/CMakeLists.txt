foreach(browser chromium firefox)
  foreach(case findings suite machines worst rooms phone hour game)
    add_test(NAME page.${case}.${browser}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${case} ${browser} $<TARGET_FILE:levelsim>)
    set_tests_properties(page.${case}.${browser} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
  endforeach()
endforeach()
