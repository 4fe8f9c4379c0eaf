# Commands stand on every other module.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/sim ${PROJECT_SOURCE_DIR}/sim/*/CMakeLists.txt)
list(TRANSFORM modules REPLACE "(.*)/.*" "levelsim_\\1")
list(REMOVE_ITEM modules levelsim_cli levelsim_command levelsim_library)
levelsim_module(command PUBLIC ${modules} PRIVATE fmt::fmt PkgConfig::xxhash)
