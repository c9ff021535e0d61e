file(GLOB_RECURSE generator_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/gen/*.py")
add_custom_command(
    OUTPUT thermostat.c thermostat.h
    COMMAND "${PROJECT_SOURCE_DIR}/tools/ferrule-gen" "${CMAKE_CURRENT_SOURCE_DIR}/thermostat.json" -o .
    DEPENDS thermostat.json ${generator_sources}
    VERBATIM)

add_executable(demo main.c thermostat.c)
target_include_directories(demo PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(demo PRIVATE ferrule::core)

set(record goldens/artifact/artifact-envelope.json)
set(say "${CMAKE_COMMAND}" -E echo)
add_custom_target(
    run_demo
    COMMAND demo
    COMMAND ${say} "$ ferrule validate ${record}"
    COMMAND ferrule validate ${record}
    COMMAND ${say} "$ ferrule digest --record ${record}"
    COMMAND ferrule digest --record ${record}
    COMMAND ${say} "$ ferrule id new rec"
    COMMAND ferrule id new rec
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
