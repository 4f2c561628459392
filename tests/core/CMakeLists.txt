find_package(hwy REQUIRED)
escm_test(core_tests FOLDERS . LINK escm_io hwy::hwy)
target_compile_definitions(core_tests PRIVATE ESCM_CORE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
