levelsim_module(report PUBLIC levelsim_world PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)

# Each file of the page becomes one line of page/page.cpp. The scripts share a scope, and run in this order.
set(page_scripts text dom data view findings address controls overview track frames waits machines gauges log layout
                 plan map remedy heat game coverage main)
list(TRANSFORM page_scripts REPLACE ".+" "script:\\0.js")
set(lines "")
foreach(asset IN ITEMS frame:page.html style:page.css ${page_scripts})
  string(REGEX MATCH "(.+):(.+)" matched ${asset})
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/page/assets/${CMAKE_MATCH_2})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(APPEND lines "add(\"${CMAKE_MATCH_1}\", R\"asset(${text})asset\");\n")
endforeach()
file(CONFIGURE OUTPUT generated/page_assets.inc CONTENT "@lines@" @ONLY)
target_include_directories(levelsim_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
