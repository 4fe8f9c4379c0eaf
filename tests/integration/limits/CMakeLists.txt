add_test(NAME limits.long_replay COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/long_replay.sh $<TARGET_FILE:levelsim>)
