find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets)
find_package(Threads REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)

escm_layer(escm_jobs FOLDERS model/jobs PUBLIC Eigen3::Eigen fmt::fmt Qt6::Core Threads::Threads WIRING)
escm_layer(escm_model FOLDERS model
  PUBLIC escm_jobs escm_io Qt6::Gui
  PRIVATE $<TARGET_NAME_IF_EXISTS:escm_video>
  WIRING)

foreach(part plot scene)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()

escm_layer(escm_ui FOLDERS views views/general views/ocean ocean teaching window panels research
  PUBLIC escm_model Qt6::Widgets $<TARGET_NAME_IF_EXISTS:escm_plot>
  PRIVATE $<TARGET_NAME_IF_EXISTS:escm_scene> $<TARGET_NAME_IF_EXISTS:escm_video>
  WIRING)
