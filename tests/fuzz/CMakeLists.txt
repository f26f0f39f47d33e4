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

amplane_add_fuzzer(card SOURCES card.c ${PROJECT_SOURCE_DIR}/src/api/model.c
                   LIBRARIES amplane_model amplane_support)
amplane_add_fuzzer(process SOURCES process.c
                   LIBRARIES amplane_process amplane_model amplane_support)
amplane_add_fuzzer(ufo SOURCES ufo.c LIBRARIES amplane_process amplane_model amplane_support)

find_package(ZLIB REQUIRED)
foreach(name banner decays decimal input markup reader reweight_card scan text weights)
  list(APPEND readers ${PROJECT_SOURCE_DIR}/src/lhe/${name}.c)
endforeach()
amplane_add_part(fuzzed_readers ${readers} ${PROJECT_SOURCE_DIR}/src/api/model.c)
target_link_libraries(amplane_fuzzed_readers PUBLIC ZLIB::ZLIB)
set(readers amplane_fuzzed_readers amplane_model amplane_support)
amplane_add_fuzzer(points SOURCES points.c ${PROJECT_SOURCE_DIR}/src/cli/points.c
                   LIBRARIES ${readers})
amplane_add_fuzzer(lhe SOURCES lhe.c LIBRARIES ${readers})
amplane_add_fuzzer(reweight_card SOURCES reweight_card.c LIBRARIES ${readers})
