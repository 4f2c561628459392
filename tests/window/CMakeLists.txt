find_package(Qt6 REQUIRED COMPONENTS Test)
escm_test(window_tests FOLDERS . LINK escm_ui escm_video Qt6::Test DISPLAY APART random_use RandomUseTest.*)
target_compile_definitions(window_tests PRIVATE ESCM_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_dependencies(window_tests escm escm-studio escm-track)

# The manual's example of a method is compiled as it stands there.
set(manual ${PROJECT_SOURCE_DIR}/docs/architecture.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} text)
string(REGEX MATCH "// core/methods/nearest.cpp[^`]*" example "${text}")
file(CONFIGURE OUTPUT manual_method.inc CONTENT "@example@" @ONLY)
target_include_directories(window_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
