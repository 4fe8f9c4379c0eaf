include(${PROJECT_SOURCE_DIR}/bench/scoreboard/library.cmake)
levelsim_test(scoreboard levelsim_scoreboard)
