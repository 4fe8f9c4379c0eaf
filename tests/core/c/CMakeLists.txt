enable_language(C)
add_executable(core_sequence sequence.c)
set_target_properties(core_sequence PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
target_compile_options(core_sequence PRIVATE -Wall -Wextra -Wno-missing-field-initializers -pedantic-errors)
target_link_libraries(core_sequence PRIVATE levelsim::c)
add_test(NAME core.CInterface.GivesThePinnedSequence
         COMMAND sh -c "\"$0\" | diff \"$1\" -" $<TARGET_FILE:core_sequence> ${CMAKE_CURRENT_SOURCE_DIR}/sequence.txt)
