find_package(GDAL REQUIRED)
escm_test(image_tests FOLDERS . LINK escm_io GDAL::GDAL)
