find_package(CLI11 REQUIRED)

escm_layer(escm_program FOLDERS program PUBLIC escm_core PRIVATE CLI11::CLI11 WIRING)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/studio/CMakeLists.txt)
  add_subdirectory(studio)
endif()
