# pip builds the package, and sets SKBUILD. For the tests it is also laid out in this build folder,
# if Python's headers are there.
if(SKBUILD)
  find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
elseif(AMPLANE_TESTS AND NOT AMPLANE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  find_package(Python 3.9 COMPONENTS Interpreter Development.Module)
endif()
if(NOT Python_FOUND)
  return()
endif()

add_library(amplane_python MODULE binding/evaluate.c binding/generator.c binding/model.c
                                  binding/module.c binding/process.c binding/sample.c
                                  binding/terms.c binding/widths.c)
target_link_libraries(amplane_python PRIVATE amplane Python::Module)
set_target_properties(amplane_python PROPERTIES
  PREFIX "" OUTPUT_NAME _core SUFFIX .abi3.so INSTALL_RPATH $ORIGIN/${CMAKE_INSTALL_LIBDIR}
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/amplane)

if(SKBUILD)
  # The prefix is a temporary folder, which must not be searched for libraries later.
  set_target_properties(amplane_madevent amplane_madevent36 amplane_umami
                        PROPERTIES INSTALL_RPATH $ORIGIN)
  install(TARGETS amplane_python LIBRARY DESTINATION .)
  install(FILES _amplane_command.py DESTINATION ${SKBUILD_PLATLIB_DIR})
else()
  file(GLOB modules RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS amplane/*.py)
  foreach(module IN LISTS modules)
    configure_file(${module} ${module} COPYONLY)
  endforeach()
  set(AMPLANE_PYTHON ${Python_EXECUTABLE} PARENT_SCOPE)
endif()
