add_executable(demo main.c)
# With NAME, configuring needs no Python.
ferrule_generate(TARGET demo SCHEMAS thermostat.json NAME thermostat)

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
