amplane_add_part(api describe.c evaluate.c family.c mixed.c model.c process.c refusal.c)
target_link_libraries(amplane_api PUBLIC lanes::headers)
target_compile_definitions(amplane_api PRIVATE AMPLANE_VERSION="${PROJECT_VERSION}")

find_package(ZLIB REQUIRED)

# Linking this adds all of the library's objects, internal symbols included.
add_library(amplane_objects INTERFACE)
foreach(part support model process plan backend api lhe)
  target_sources(amplane_objects INTERFACE $<TARGET_OBJECTS:amplane_${part}>)
endforeach()
target_link_libraries(amplane_objects INTERFACE amplane_kernels_double amplane_kernels_single
                                                lanes_embedded ZLIB::ZLIB m Threads::Threads)

add_library(amplane SHARED)
add_library(amplane_static STATIC)
foreach(library amplane amplane_static)
  target_link_libraries(${library} PRIVATE amplane_objects)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME amplane LINKER_LANGUAGE C
                                              LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                              ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
set_target_properties(amplane PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
