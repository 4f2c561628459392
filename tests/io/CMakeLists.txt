find_package(PkgConfig REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(Matio REQUIRED IMPORTED_TARGET matio)

escm_test(io_tests FOLDERS . LINK escm_io PkgConfig::Matio nlohmann_json::nlohmann_json)
target_compile_definitions(io_tests PRIVATE ESCM_IO_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
