escm_test(drawing_test FOLDERS . LINK escm_ui escm_scene DISPLAY)

add_executable(view_benchmark EXCLUDE_FROM_ALL)
escm_add_folders(view_benchmark benchmark)
target_link_libraries(view_benchmark PRIVATE escm_ui)
