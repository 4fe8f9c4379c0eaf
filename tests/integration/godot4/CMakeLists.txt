foreach(part manual habits refusals types)
  add_test(NAME godot4.${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${part} $<TARGET_FILE:levelsim>)
  set_tests_properties(godot4.${part} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
