file(GLOB_RECURSE generator_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/gen/*.py")
add_custom_command(
    OUTPUT thermostat.c thermostat.h
    COMMAND "${PROJECT_SOURCE_DIR}/tools/ferrule-gen" "${CMAKE_CURRENT_SOURCE_DIR}/thermostat.json" -o .
    DEPENDS thermostat.json ${generator_sources}
    VERBATIM)

add_executable(demo main.c thermostat.c)
target_include_directories(demo PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(demo PRIVATE ferrule::core)

add_custom_target(run_demo COMMAND demo USES_TERMINAL)
