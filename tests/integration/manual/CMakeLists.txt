set(run_page ${CMAKE_CURRENT_SOURCE_DIR}/run_page.sh $<TARGET_FILE:levelsim>)

file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
list(APPEND pages ${PROJECT_SOURCE_DIR}/README.md)
foreach(page IN LISTS pages)
  get_filename_component(name ${page} NAME_WE)
  add_test(NAME manual.${name} COMMAND ${run_page} ${page})
endforeach()

add_test(NAME manual.notices_mistakes COMMAND ${run_page} ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.md)
set_tests_properties(manual.notices_mistakes PROPERTIES PASS_REGULAR_EXPRESSION "6 commands, 4 failures")

set(links ${CMAKE_CURRENT_SOURCE_DIR}/links.sh)
add_test(NAME manual.links COMMAND ${links} ${pages} ${PROJECT_SOURCE_DIR}/CHANGELOG.md)
add_test(NAME manual.notices_broken_links COMMAND ${links} ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.md)
set_tests_properties(manual.notices_broken_links PROPERTIES PASS_REGULAR_EXPRESSION "2 broken links")
