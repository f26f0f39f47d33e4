cmake_minimum_required(VERSION 3.18)
project(amplane VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Tree-level matrix elements on vector units and GPUs")

option(AMPLANE_ENGINE "Build the engine; OFF builds and installs lanes alone" ON)
set(AMPLANE_CUDA AUTO CACHE STRING "Build for this machine's GPU (AUTO), every GPU (ON) or none (OFF)")
option(AMPLANE_TESTS "Build the tests and examples" OFF)
option(AMPLANE_BENCHMARKS "Build the benchmarks" OFF)
option(AMPLANE_WERROR "Treat warnings as errors" OFF)
set(AMPLANE_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME runtime)
include(GNUInstallDirs)
include(Toolchain)
include(fortran/Compiler.cmake)
include(Parts)

if(AMPLANE_TESTS)
  enable_testing()
endif()

set(parts src/lanes)
if(AMPLANE_ENGINE)
  find_package(ZLIB REQUIRED)
  amplane_find_library(Yaml yaml.h)
  amplane_find_library(Deflate libdeflate.h)
  list(APPEND parts src/support src/text src/kinematics src/model src/process src/diagrams
                    src/amplitude src/codegen src/backend src/widths src/api src/lhe
                    src/store src/pdf src/reweight src/generator src/resample src/bridge
                    src/cli fortran python)
endif()
if(AMPLANE_TESTS)
  list(APPEND parts tests/build tests/lanes examples/lanes)
  if(AMPLANE_ENGINE)
    list(APPEND parts tests/support tests/text tests/model tests/process tests/api tests/codegen
                      tests/backend tests/oracle tests/widths
                      tests/reweight tests/generator tests/bridge tests/cli tests/fuzz tests/python examples/engine)
  endif()
endif()
if(AMPLANE_BENCHMARKS)
  list(APPEND parts bench/lanes)
  if(AMPLANE_ENGINE)
    list(APPEND parts bench/bridge)
  endif()
endif()
foreach(part IN LISTS parts)
  add_subdirectory(${part})
endforeach()

if(AMPLANE_ENGINE)
  include(Install)
endif()
include(Packages)
