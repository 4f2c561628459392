# Every layer is a target made of whole folders, so a new source file needs no edit here.

function(escm_add_folders target)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Werror)
endfunction()

# escm_layer(NAME FOLDERS ... [PUBLIC ...] [PRIVATE ...] [WIRING])
# WIRING marks code without hot loops, which compiles faster at a lower optimisation level.
function(escm_layer name)
  cmake_parse_arguments(LAYER "WIRING" "" "FOLDERS;PUBLIC;PRIVATE" ${ARGN})
  add_library(${name} STATIC)
  escm_add_folders(${name} ${LAYER_FOLDERS})
  target_link_libraries(${name} PUBLIC ${LAYER_PUBLIC} PRIVATE ${LAYER_PRIVATE})
  if(LAYER_WIRING)
    target_compile_options(${name} PRIVATE -O1)
  endif()
endfunction()
