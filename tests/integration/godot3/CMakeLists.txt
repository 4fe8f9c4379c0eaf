if(TARGET levelsim_godot3)
  add_test(NAME integration.godot3 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(integration.godot3 PROPERTIES TIMEOUT 300)
endif()
