add_test(NAME determinism.pinned_digests COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/digests.sh check $<TARGET_FILE:levelsim>)
