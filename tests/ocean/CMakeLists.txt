escm_test(ocean_tests FOLDERS . LINK escm_io)
target_compile_definitions(ocean_tests PRIVATE OCEAN_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
# The tests name only the parts of a Selection that they choose.
target_compile_options(ocean_tests PRIVATE -Wno-missing-field-initializers)
