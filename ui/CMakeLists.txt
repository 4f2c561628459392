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

file(GLOB kinds CONFIGURE_DEPENDS LIST_DIRECTORIES true kinds/*)
escm_layer(escm_ui FOLDERS views views/general teaching panels research ${kinds} window
  PUBLIC escm_model Qt6::Widgets escm_plot escm_scene
  PRIVATE escm_video
  WIRING)

set_target_properties(escm_jobs escm_model escm_ui PROPERTIES AUTOMOC ON)
