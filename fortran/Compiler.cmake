# Enables Fortran if there is a compiler that suits the C one. CMake wants that done at the top.
#
# A cross build must name its own, and gfortran cannot link clang's sanitizers.
option(AMPLANE_FORTRAN "Build the Fortran module if a compiler is found" ON)
if(NOT AMPLANE_ENGINE OR NOT AMPLANE_FORTRAN
   OR (CMAKE_CROSSCOMPILING AND NOT CMAKE_Fortran_COMPILER)
   OR (AMPLANE_SANITIZE AND NOT CMAKE_C_COMPILER_ID STREQUAL "GNU"))
  return()
endif()

amplane_check_language(Fortran)
if(CMAKE_Fortran_COMPILER)
  enable_language(Fortran)
  set(flags -std=f2008 -Wall -Wextra -Wno-maybe-uninitialized $<$<BOOL:${AMPLANE_WERROR}>:-Werror>)
  add_compile_options("$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:${flags}>")
endif()
