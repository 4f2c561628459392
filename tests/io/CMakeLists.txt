find_package(PkgConfig REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(Matio REQUIRED IMPORTED_TARGET matio)

escm_test(io_tests FOLDERS . LINK escm_io PkgConfig::Matio nlohmann_json::nlohmann_json)
