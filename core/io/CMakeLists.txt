find_package(GDAL REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(Matio REQUIRED IMPORTED_TARGET matio)
pkg_check_modules(Hdf5 REQUIRED IMPORTED_TARGET hdf5)
pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
find_library(CSV_LIBRARY csv REQUIRED)

escm_layer(escm_io FOLDERS . demo grid images mat table workspace
  PUBLIC escm_core
  PRIVATE GDAL::GDAL PkgConfig::Matio PkgConfig::Isal PkgConfig::Hdf5 PkgConfig::Utf8proc
          ICU::uc ICU::i18n nlohmann_json::nlohmann_json ${CSV_LIBRARY})

add_subdirectory(video)
add_subdirectory(grid)
