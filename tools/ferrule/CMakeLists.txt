file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(ferrule_cli STATIC ${sources})
add_library(ferrule::cli ALIAS ferrule_cli)
target_include_directories(ferrule_cli PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
target_compile_definitions(ferrule_cli PRIVATE _DEFAULT_SOURCE FERRULE_VERSION="${PROJECT_VERSION}")
target_link_libraries(ferrule_cli PUBLIC ferrule::migration ferrule::records ferrule::policy ferrule::hosted)

# Builds the command around `table`, which is the name of an frl_registry and of its header. Further arguments are
# the libraries that hold it.
function(ferrule_add_command target table)
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/main.c.in" ${target}_main.c @ONLY)
    add_executable(${target} "${CMAKE_CURRENT_BINARY_DIR}/${target}_main.c")
    target_link_libraries(${target} PRIVATE ${ARGN} ferrule::cli)
endfunction()

if(PROJECT_IS_TOP_LEVEL)
    ferrule_add_command(ferrule frl_kinds ferrule::generated)
    set_target_properties(ferrule PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()
