# find_package(levelsim) gives levelsim::core, which needs no other package, and levelsim_add_scenarios. If the
# program is installed, it is levelsim::levelsim. COMPONENTS sim adds levelsim::sim, which needs the simulator's
# libraries.
include(${CMAKE_CURRENT_LIST_DIR}/levelsim-core.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/levelsim-program.cmake OPTIONAL RESULT_VARIABLE levelsim_program_FOUND)
include(${CMAKE_CURRENT_LIST_DIR}/scenarios.cmake)
set(levelsim_core_FOUND TRUE)

set(levelsim_missing_packages "")
if("sim" IN_LIST levelsim_FIND_COMPONENTS AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/levelsim-sim.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
  if(NOT levelsim_missing_packages)
    include(${CMAKE_CURRENT_LIST_DIR}/levelsim-sim.cmake)
    set(levelsim_sim_FOUND TRUE)
  endif()
endif()

foreach(levelsim_component IN LISTS levelsim_FIND_COMPONENTS)
  if(levelsim_FIND_REQUIRED_${levelsim_component} AND NOT levelsim_${levelsim_component}_FOUND)
    set(levelsim_FOUND FALSE)
    set(levelsim_NOT_FOUND_MESSAGE "The component ${levelsim_component} is not installed.")
    if(levelsim_missing_packages)
      list(JOIN levelsim_missing_packages " " levelsim_NOT_FOUND_MESSAGE)
      string(PREPEND levelsim_NOT_FOUND_MESSAGE "levelsim::sim needs: apt-get install ")
    endif()
  endif()
endforeach()
