find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
find_package(nanoflann REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OpenBLAS REQUIRED IMPORTED_TARGET openblas)
pkg_check_modules(Isal REQUIRED IMPORTED_TARGET libisal)

escm_layer(escm_data FOLDERS base data
  PUBLIC Eigen3::Eigen fmt::fmt
  PRIVATE TBB::tbb PkgConfig::OpenBLAS hwy::hwy)
target_compile_definitions(escm_data PUBLIC ESCM_VERSION="${PROJECT_VERSION}")

file(GLOB parts CONFIGURE_DEPENDS LIST_DIRECTORIES true methods/* kinds/*)
list(FILTER parts EXCLUDE REGEX "\\.(cpp|h)$")
escm_layer(escm_core FOLDERS cluster features methods kinds ${parts} run
  PUBLIC escm_data
  PRIVATE hwy::hwy nanoflann::nanoflann PkgConfig::Isal)

# Highway compiles a kernel file once for each instruction set by including it again.
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS *_simd.cpp)
set_source_files_properties(${kernel_files} PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS -ffp-contract=fast
  COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4)")

# It uses #embed, which C has and C++ only gains in C++26.
set_source_files_properties(kinds/tracks/built_in.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS -Wno-c++26-extensions)

add_subdirectory(io)
