cmake_minimum_required(VERSION 4.4)
project(EscmStudio VERSION 1.0.0 LANGUAGES C CXX) # VTK looks for MPI's C component.

option(ESCM_TESTS "Build the tests" OFF)
set(ESCM_SANITIZERS "" CACHE STRING "The value of -fsanitize, if any")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "GCC 16 or later is needed, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Matrices start on a cache line, or every 512-bit load of the vector kernels would straddle two.
add_compile_definitions(EIGEN_MAX_ALIGN_BYTES=64)

if(ESCM_SANITIZERS)
  # Without NDEBUG, so that Eigen checks its sizes, as the standard library then does.
  # Sanitizers make GCC's flow analysis cry wolf.
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -Wno-maybe-uninitialized -D_GLIBCXX_ASSERTIONS")
  add_compile_options(-fsanitize=${ESCM_SANITIZERS} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${ESCM_SANITIZERS})
endif()

include(cmake/Layers.cmake)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)
if(ESCM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
