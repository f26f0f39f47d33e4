# amplane_add_fuzzer(NAME SOURCES file... [LIBRARIES target...]), for sources that define
# LLVMFuzzerTestOneInput. Every build replays corpus/NAME as the test replay_NAME. A clang build
# with -DAMPLANE_SANITIZE=address,undefined,fuzzer-no-link also has the libFuzzer program fuzz_NAME:
#
#     mkdir found && tests/fuzz/fuzz_NAME -max_total_time=600 found SOURCE/tests/fuzz/corpus/NAME
function(amplane_add_fuzzer name)
  cmake_parse_arguments(FUZZER "" "" "SOURCES;LIBRARIES" ${ARGN})
  file(GLOB corpus CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name}/*)
  amplane_add_test(replay_${name} SOURCES replay.c ${FUZZER_SOURCES}
                   LIBRARIES ${FUZZER_LIBRARIES} ARGS ${corpus})
  if(AMPLANE_SANITIZE MATCHES "fuzzer-no-link")
    add_executable(fuzz_${name} ${FUZZER_SOURCES})
    target_compile_definitions(fuzz_${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(fuzz_${name} PRIVATE amplane_internal ${FUZZER_LIBRARIES})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endif()
endfunction()

foreach(name card grids lhe pdf process reweight_card run_card systematics ufo)
  amplane_add_fuzzer(${name} SOURCES ${name}.c LIBRARIES amplane_objects)
endforeach()
amplane_add_fuzzer(points SOURCES points.c ${PROJECT_SOURCE_DIR}/src/cli/points.c
                   LIBRARIES amplane_objects)
amplane_add_fuzzer(description SOURCES description.c ${PROJECT_SOURCE_DIR}/src/bridge/setup/fortran.c
                   LIBRARIES amplane_description amplane_objects)
