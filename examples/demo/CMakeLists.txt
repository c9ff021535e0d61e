add_executable(demo main.c)
# With NAME, configuring needs no Python.
ferrule_generate(TARGET demo SCHEMAS thermostat.json NAME thermostat)

set(record goldens/artifact/artifact-envelope.json)
set(record_id rec_019b76da-a800-7c3e-9f41-5d20a6b7e808)
set(store "${CMAKE_CURRENT_BINARY_DIR}/store")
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
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${store}"
    COMMAND ${say} "$ ferrule store --root STORE init"
    COMMAND ferrule store --root "${store}" init
    COMMAND ${say} "$ ferrule store --root STORE put ${record} --created-by demo"
    COMMAND ferrule store --root "${store}" put ${record} --created-by demo
    COMMAND ${say} "$ ferrule store --root STORE get ${record_id} --ceiling public"
    COMMAND ferrule store --root "${store}" get ${record_id} --ceiling public
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
