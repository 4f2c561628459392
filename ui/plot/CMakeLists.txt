find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)

escm_layer(escm_plot FOLDERS .
  PUBLIC escm_data QCustomPlotQt6::QCustomPlotQt6
  PRIVATE escm_io)
target_compile_definitions(escm_plot PUBLIC QCUSTOMPLOT_USE_LIBRARY)
