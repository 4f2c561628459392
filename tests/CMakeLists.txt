find_package(GTest REQUIRED)

escm_layer(escm_test_support FOLDERS support PUBLIC escm_data GTest::gmock WIRING)
add_compile_options(-include ${CMAKE_CURRENT_SOURCE_DIR}/support/layers.h)

# escm_test(NAME FOLDERS ... LINK ... [DISPLAY] [APART TEST_NAME PATTERN]): one test program. DISPLAY runs it under
# Xvfb. APART gives the cases that match a pattern a test of their own, which runs beside the rest.
function(escm_test name)
  cmake_parse_arguments(TEST "DISPLAY" "" "FOLDERS;LINK;APART" ${ARGN})
  add_executable(${name})
  escm_add_folders(${name} ${TEST_FOLDERS})
  target_compile_options(${name} PRIVATE -O1)
  target_link_libraries(${name} PRIVATE ${TEST_LINK} escm_test_support GTest::gtest_main)
  set(command $<TARGET_FILE:${name}>)
  if(TEST_DISPLAY)
    list(PREPEND command xvfb-run -a -s "-screen 0 1920x1080x24")
  endif()
  if(TEST_APART)
    list(POP_FRONT TEST_APART apart pattern)
    add_test(NAME ${apart} COMMAND ${command} --gtest_filter=${pattern})
    list(APPEND command --gtest_filter=-${pattern})
  endif()
  add_test(NAME ${name} COMMAND ${command})
  # Freed memory is scrambled, so that reading it shows. The allocator's cache would skip small blocks.
  set_tests_properties(${name} ${apart} PROPERTIES TIMEOUT 1800
    ENVIRONMENT "MALLOC_PERTURB_=165;GLIBC_TUNABLES=glibc.malloc.tcache_count=0")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
