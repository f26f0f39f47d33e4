# find_package(amplane) gives amplane::amplane, which is the shared library, amplane::static, and
# amplane::fortran if that was built.
include(${CMAKE_CURRENT_LIST_DIR}/amplaneTargets.cmake)
