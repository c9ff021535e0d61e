# Makes the static library ferrule::<layer> from the folder of that name. Further arguments are what it may use.
function(ferrule_add_layer layer)
    file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.c)
    add_library(ferrule_${layer} STATIC ${sources})
    add_library(ferrule::${layer} ALIAS ferrule_${layer})
    target_include_directories(ferrule_${layer} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
    target_compile_features(ferrule_${layer} PUBLIC c_std_11)
    target_link_libraries(ferrule_${layer} PUBLIC ${ARGN})
endfunction()

ferrule_add_layer(core)

# jsmn is one portable header, so a cross build takes the build machine's. The copy keeps that machine's other
# headers off the include path.
find_file(FERRULE_JSMN_HEADER jsmn.h NO_CMAKE_FIND_ROOT_PATH PATHS /usr/local/include /usr/include /opt/homebrew/include)
if(NOT FERRULE_JSMN_HEADER)
    message(FATAL_ERROR "jsmn.h not found: install it (apt-get install libjsmn-dev), or set FERRULE_JSMN_HEADER")
endif()
configure_file("${FERRULE_JSMN_HEADER}" jsmn/jsmn.h COPYONLY)
target_include_directories(ferrule_core SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/jsmn")
