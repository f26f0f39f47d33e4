# Installs the engine. The component "runtime" is the command and the shared libraries, which is all
# that a wheel holds; "development" is what a program is built with.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/amplane)
set(pc_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
set(generated ${PROJECT_BINARY_DIR}/package)

install(TARGETS amplane_cli)
install(TARGETS amplane amplane_static EXPORT amplane
        LIBRARY NAMELINK_COMPONENT development ARCHIVE COMPONENT development)
install(DIRECTORY include/amplane TYPE INCLUDE COMPONENT development)
install(FILES docs/amplane.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT documentation)
install(DIRECTORY docs/ TYPE DOC COMPONENT documentation PATTERN amplane.1 EXCLUDE)
install(FILES LICENSE TYPE DOC COMPONENT documentation)

# The paths are relative to the file itself, so that the prefix may be chosen when installing.
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pc_private z yaml deflate ${LANES_SYSTEM_LIBRARIES} pthread)
list(REMOVE_DUPLICATES pc_private)
list(TRANSFORM pc_private PREPEND -l REGEX "^[^/]")
list(JOIN pc_private " " pc_private)
set(pc_names amplane)

if(TARGET amplane_fortran)
  # Not in include/ itself: pkg-config leaves out -I/usr/include, and gfortran does not look there.
  set(module_dir ${CMAKE_INSTALL_INCLUDEDIR}/amplane/fortran)
  get_target_property(modules amplane_fortran Fortran_MODULE_DIRECTORY)
  set_target_properties(amplane_fortran PROPERTIES EXPORT_NAME fortran)
  install(TARGETS amplane_fortran EXPORT amplane ARCHIVE COMPONENT development
          INCLUDES DESTINATION ${module_dir})
  install(FILES ${modules}/amplane.mod ${modules}/amplane_c.mod DESTINATION ${module_dir}
          COMPONENT development)
  list(APPEND pc_names amplane-fortran)
endif()
# A compiled module serves one compiler, so the source is there for the others, as one file to copy.
file(GLOB fortran_files RELATIVE ${PROJECT_SOURCE_DIR}/fortran fortran/*.f90 fortran/*.inc)
file(READ fortran/amplane.f90 whole)
foreach(name IN LISTS fortran_files)
  file(READ fortran/${name} part)
  string(REPLACE "include '${name}'" "\n${part}" whole "${whole}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS fortran/${name})
endforeach()
file(WRITE ${generated}/amplane.f90 "${whole}")
install(FILES ${generated}/amplane.f90 DESTINATION ${CMAKE_INSTALL_DATADIR}/amplane
        COMPONENT development)

foreach(name IN LISTS pc_names)
  configure_file(cmake/${name}.pc.in ${generated}/${name}.pc @ONLY)
  install(FILES ${generated}/${name}.pc DESTINATION ${pc_dir} COMPONENT development)
endforeach()

write_basic_package_version_file(${generated}/amplaneConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion)
install(EXPORT amplane NAMESPACE amplane:: FILE amplaneTargets.cmake DESTINATION ${package_dir}
        COMPONENT development)
install(FILES cmake/amplaneConfig.cmake ${generated}/amplaneConfigVersion.cmake
        DESTINATION ${package_dir} COMPONENT development)
