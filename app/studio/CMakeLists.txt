add_executable(escm-studio)
escm_add_folders(escm-studio .)
target_compile_options(escm-studio PRIVATE -O1)
target_link_libraries(escm-studio PRIVATE escm_program escm_ui)
