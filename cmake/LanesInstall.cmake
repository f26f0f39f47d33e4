# Installs lanes as a package of its own, for find_package(lanes) and pkg-config. It is the install
# component "lanes".
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lanes)

set_target_properties(lanes_headers PROPERTIES EXPORT_NAME headers)
install(TARGETS lanes lanes_headers EXPORT lanes ARCHIVE COMPONENT lanes)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/lanes TYPE INCLUDE COMPONENT lanes)
install(EXPORT lanes NAMESPACE lanes:: FILE lanesTargets.cmake DESTINATION ${package_dir}
        COMPONENT lanes)

configure_file(${CMAKE_CURRENT_LIST_DIR}/LanesConfig.cmake.in lanesConfig.cmake @ONLY)
write_basic_package_version_file(lanesConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lanesConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/lanesConfigVersion.cmake
              ${CMAKE_CURRENT_LIST_DIR}/LanesKernels.cmake
        DESTINATION ${package_dir} COMPONENT lanes)

# The paths are relative to the file itself, so that the prefix may be chosen when installing.
set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_includedir ${pc_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pc_libs ${LANES_SYSTEM_LIBRARIES})
if(cuda IN_LIST LANES_TARGETS)
  # For the launch code that nvcc writes, unless it is given the flags of lanes_add_kernels.
  list(APPEND pc_libs stdc++)
endif()
list(TRANSFORM pc_libs PREPEND -l REGEX "^[^/]")
list(JOIN pc_libs " " pc_libs)
configure_file(${CMAKE_CURRENT_LIST_DIR}/Lanes.pc.in lanes.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lanes.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
        COMPONENT lanes)
