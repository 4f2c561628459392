find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)

file(GLOB drawings CONFIGURE_DEPENDS LIST_DIRECTORIES true ../kinds/*/drawing)
escm_layer(escm_plot FOLDERS . ../common ${drawings}
  PUBLIC escm_core QCustomPlotQt6::QCustomPlotQt6
  PRIVATE escm_io)
target_compile_definitions(escm_plot PUBLIC QCUSTOMPLOT_USE_LIBRARY)

qt_add_resources(compiled_resources ${PROJECT_SOURCE_DIR}/resources/drawing.qrc)
set_source_files_properties(${compiled_resources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(escm_plot PRIVATE ${compiled_resources})
