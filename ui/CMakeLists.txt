find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets)
find_package(Threads REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)

escm_layer(escm_jobs FOLDERS model/jobs PUBLIC Eigen3::Eigen fmt::fmt Qt6::Core Threads::Threads WIRING)
escm_layer(escm_model FOLDERS model
  PUBLIC escm_jobs escm_io Qt6::Gui
  PRIVATE escm_video
  WIRING)

add_subdirectory(plot)
add_subdirectory(scene)

escm_layer(escm_ui FOLDERS views views/general views/ocean ocean teaching window panels research
  PUBLIC escm_model Qt6::Widgets escm_plot
  PRIVATE escm_scene escm_video
  WIRING)
