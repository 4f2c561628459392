pkg_check_modules(Udunits REQUIRED IMPORTED_TARGET GLOBAL udunits)
target_link_libraries(escm_io PRIVATE PkgConfig::Udunits)
