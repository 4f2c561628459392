add_executable(window_speed)
escm_add_folders(window_speed .)
target_compile_options(window_speed PRIVATE -O1)
target_link_libraries(window_speed PRIVATE escm_ui)
