# Makes the static library ferrule::<the folder's name>. Further arguments are what it may use.
function(ferrule_add_layer folder)
    cmake_path(GET folder FILENAME layer)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.c")
    # A library keeps the core's files apart, so that a program links only those it uses.
    list(FILTER sources EXCLUDE REGEX "/core/frl_core\\.c$")
    add_library(ferrule_${layer} STATIC ${sources})
    add_library(ferrule::${layer} ALIAS ferrule_${layer})
    target_include_directories(ferrule_${layer} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
    # CMake knows no features of a compiler that an SDK has set up for it.
    if(c_std_11 IN_LIST CMAKE_C_COMPILE_FEATURES)
        target_compile_features(ferrule_${layer} PUBLIC c_std_11)
    endif()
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

ferrule_add_layer("${PROJECT_SOURCE_DIR}/generated" ferrule::core)
target_include_directories(ferrule_generated PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/generated>")

ferrule_add_layer(records ferrule::generated)
ferrule_add_layer(policy ferrule::generated)
ferrule_add_layer(store ferrule::records)
# The port for small file systems is as freestanding as the store.
file(GLOB device_sources CONFIGURE_DEPENDS device/*.c)
target_sources(ferrule_store PRIVATE ${device_sources})

if(FERRULE_HOSTED)
    find_package(Threads REQUIRED)
    ferrule_add_layer(posix ferrule::store)
    # `hosted` is every port for a POSIX system, so -lferrule_hosted also has the objects of the storage port.
    ferrule_add_layer(hosted ferrule::posix Threads::Threads)
    target_sources(ferrule_hosted PRIVATE $<TARGET_OBJECTS:ferrule_posix>)
    ferrule_use_libraries(ferrule_hosted ${hosted_libraries})
    ferrule_add_layer(migration ferrule::records)
    ferrule_use_libraries(ferrule_migration utf8proc)

    # The S3 port loads libcurl when it is used, so the build needs only its header. A miss is not remembered.
    option(FERRULE_S3 "Build the S3 port if libcurl's headers are installed" ON)
    include(CheckCSourceCompiles)
    if(FERRULE_S3 AND NOT FERRULE_HAS_CURL)
        unset(FERRULE_HAS_CURL CACHE)
        check_c_source_compiles("#include <curl/curl.h>\nint main(void) { return !sizeof &curl_easy_header; }"
                                FERRULE_HAS_CURL)
    endif()
    if(FERRULE_S3 AND FERRULE_HAS_CURL)
        ferrule_add_layer(s3 ferrule::store Threads::Threads ${CMAKE_DL_LIBS})
        ferrule_use_libraries(ferrule_s3 md utf8proc)
    endif()

    if(FERRULE_OPENSSL)
        find_package(OpenSSL REQUIRED COMPONENTS Crypto)
        target_link_libraries(ferrule_hosted PUBLIC OpenSSL::Crypto)
        target_compile_definitions(ferrule_hosted PRIVATE FRL_OPENSSL)
    endif()
endif()
