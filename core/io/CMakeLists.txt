find_package(GDAL REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(Matio REQUIRED IMPORTED_TARGET matio)

escm_layer(escm_io FOLDERS . demo grid images mat table
  PUBLIC escm_core
  PRIVATE GDAL::GDAL PkgConfig::Matio nlohmann_json::nlohmann_json)
