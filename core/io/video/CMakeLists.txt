# OpenCV's own CMake package comes only with libopencv-dev, which would bring Qt 5.
find_path(OPENCV_INCLUDE opencv2/videoio.hpp PATH_SUFFIXES opencv4 REQUIRED)
foreach(module core imgproc imgcodecs video videoio)
  find_library(OPENCV_${module} opencv_${module} REQUIRED)
  list(APPEND opencv_libraries ${OPENCV_${module}})
endforeach()

escm_layer(escm_video FOLDERS . PUBLIC escm_io PRIVATE ${opencv_libraries})
target_include_directories(escm_video SYSTEM PRIVATE ${OPENCV_INCLUDE})
