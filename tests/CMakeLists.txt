find_package(GTest REQUIRED)

escm_layer(escm_test_support FOLDERS support PUBLIC escm_data GTest::gmock WIRING)

# escm_test(NAME FOLDERS ... LINK ... [DISPLAY]): one test program; DISPLAY runs it under Xvfb.
function(escm_test name)
  cmake_parse_arguments(TEST "DISPLAY" "" "FOLDERS;LINK" ${ARGN})
  add_executable(${name})
  escm_add_folders(${name} ${TEST_FOLDERS})
  target_compile_options(${name} PRIVATE -O1)
  target_link_libraries(${name} PRIVATE ${TEST_LINK} escm_test_support GTest::gtest_main)
  if(TEST_DISPLAY)
    add_test(NAME ${name} COMMAND xvfb-run -a -s "-screen 0 1920x1080x24" $<TARGET_FILE:${name}>)
  else()
    add_test(NAME ${name} COMMAND ${name})
  endif()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
