foreach(recipe actionlint github gitlab slurm)
  add_test(NAME recipes.${recipe} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${recipe} $<TARGET_FILE:levelsim>)
  set_tests_properties(recipes.${recipe} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
