levelsim_test(bound levelsim_bound levelsim_play levelsim_check levelsim_input fmt::fmt rapidcheck)
target_sources(test_bound PRIVATE ../play/random_world.cpp)
