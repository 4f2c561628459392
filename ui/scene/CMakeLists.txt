find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport)
find_package(VTK 9.1 REQUIRED COMPONENTS CommonCore CommonDataModel RenderingCore RenderingOpenGL2)

escm_layer(escm_scene FOLDERS . PUBLIC escm_plot PRIVATE ${VTK_LIBRARIES})
vtk_module_autoinit(TARGETS escm_scene MODULES ${VTK_LIBRARIES})
