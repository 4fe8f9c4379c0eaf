add_test(NAME schema.worlds COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/validate.sh $<TARGET_FILE:levelsim>)
set_tests_properties(schema.worlds PROPERTIES SKIP_RETURN_CODE 77)
