set(lhe ${PROJECT_SOURCE_DIR}/src/lhe)
find_package(ZLIB REQUIRED)

amplane_add_test(lhe_decimal SOURCES decimal.c ${lhe}/decimal.c)
amplane_add_test(lhe_scan SOURCES scan.c ${lhe}/scan.c ${lhe}/decimal.c ${lhe}/input.c ${lhe}/text.c
                 LIBRARIES amplane_support ZLIB::ZLIB)
if(TARGET amplane)
  amplane_add_test(lhe_interface SOURCES interface.c LIBRARIES amplane)
endif()
