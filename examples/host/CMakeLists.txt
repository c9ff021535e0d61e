file(GLOB_RECURSE generator_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/gen/*.py")
add_custom_command(
    OUTPUT route.c route.h
    COMMAND "${PROJECT_SOURCE_DIR}/tools/ferrule-gen" "${CMAKE_CURRENT_SOURCE_DIR}/route.json"
            --options "${CMAKE_CURRENT_SOURCE_DIR}/options.json" -o .
    DEPENDS route.json options.json ${generator_sources}
    VERBATIM)

add_executable(host main.c route.c)
target_include_directories(host PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(host PRIVATE ferrule::core)
