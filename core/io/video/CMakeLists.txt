# OpenCV's own CMake package comes only with libopencv-dev, which would bring Qt 5.
find_path(OPENCV_INCLUDE opencv2/video.hpp PATH_SUFFIXES opencv4 REQUIRED)
foreach(module core imgproc video)
  find_library(OPENCV_${module} opencv_${module} REQUIRED)
  list(APPEND opencv_libraries ${OPENCV_${module}})
endforeach()
pkg_check_modules(FFmpeg REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil libswscale)

escm_layer(escm_video FOLDERS . PUBLIC escm_io PRIVATE ${opencv_libraries} PkgConfig::FFmpeg)
target_include_directories(escm_video SYSTEM PRIVATE ${OPENCV_INCLUDE})
