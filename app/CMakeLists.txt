find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

escm_layer(escm_program FOLDERS program PUBLIC escm_core PRIVATE CLI11::CLI11 WIRING)

add_executable(escm)
escm_add_folders(escm cli)
target_link_libraries(escm PRIVATE escm_program escm_io escm_plot nlohmann_json::nlohmann_json)

add_executable(escm-track)
escm_add_folders(escm-track track)
target_link_libraries(escm-track PRIVATE escm_program escm_video)

target_compile_options(escm PRIVATE -O1)

add_subdirectory(studio)
