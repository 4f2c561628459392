include(GNUInstallDirs)
set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/escm-studio)
set(resources ${PROJECT_SOURCE_DIR}/resources)

install(TARGETS escm escm-studio escm-track)
# Debian 12's own C++ library is older than the compiler's, which therefore goes along.
set(private_folder ${CMAKE_INSTALL_LIBDIR}/escm-studio)
find_library(STANDARD_LIBRARY libstdc++.so.6 HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
file(REAL_PATH ${STANDARD_LIBRARY} standard_library)
install(FILES ${standard_library} DESTINATION ${private_folder} RENAME libstdc++.so.6)
set_target_properties(escm escm-studio escm-track PROPERTIES INSTALL_RPATH $ORIGIN/../${private_folder})
install(FILES escm-studio.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${resources}/icons/escm-studio.png DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps)
install(FILES ${resources}/icons/escm-studio.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

install(FILES copyright ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/README.md
              ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${resources}/CREDITS.md
        DESTINATION ${doc_folder})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${doc_folder})
foreach(folder land colour_maps)
  install(FILES ${resources}/${folder}/LICENSE DESTINATION ${doc_folder}/${folder})
endforeach()
# These libraries are only headers, so their code is inside the programs and their notices must go along.
foreach(library libeigen3-dev libnanoflann-dev libcli11-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${library}/copyright DESTINATION ${doc_folder}/libraries RENAME ${library} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME escm-studio)
set(CPACK_PACKAGE_CONTACT "The ESCM Studio maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "see how clusters change over time")
set(CPACK_PACKAGE_DESCRIPTION
  "A window and a command line for evolutionary subspace clustering of
point tracks, ocean grids, tables and images.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, hicolor-icon-theme, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libgl1-mesa-dri)
include(CPack)
