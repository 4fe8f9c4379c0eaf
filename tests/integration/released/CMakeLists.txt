add_test(NAME released.replays COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh $<TARGET_FILE:levelsim>)
set_tests_properties(released.replays PROPERTIES SKIP_RETURN_CODE 77)
