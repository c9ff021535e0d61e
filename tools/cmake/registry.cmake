include("${CMAKE_CURRENT_LIST_DIR}/generator.cmake")

# Makes a library of a host's own registry, with targets that regenerate and check it. See docs/registry.md.
function(ferrule_registry)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "TARGET;REGISTRY;OUTPUT;NAME;COMMAND" "FAMILIES;RULES")
    _ferrule_check_arguments(ferrule_registry TARGET REGISTRY OUTPUT)
    cmake_path(ABSOLUTE_PATH arg_REGISTRY NORMALIZE)
    cmake_path(ABSOLUTE_PATH arg_OUTPUT NORMALIZE)
    if(NOT DEFINED arg_NAME)
        set(arg_NAME kinds)
    endif()
    list(TRANSFORM arg_FAMILIES PREPEND --family=)
    set(flags --registry "${arg_REGISTRY}" -o "${arg_OUTPUT}" --name ${arg_NAME} ${arg_FAMILIES})

    # Without sources there would be no build, and so no regen target to write them.
    if(NOT EXISTS "${arg_OUTPUT}/${arg_NAME}.c")
        _ferrule_run_generator(printed ${flags})
    endif()
    file(GLOB sources CONFIGURE_DEPENDS "${arg_OUTPUT}/*.c")
    add_library(${arg_TARGET} STATIC ${sources} ${arg_RULES})
    if(DEFINED arg_RULES)
        # The table then points to the rules, so that neither a program nor the command can leave them out.
        string(TOUPPER "${arg_NAME}_HAS_RULES" has_rules)
        target_compile_definitions(${arg_TARGET} PRIVATE ${has_rules})
    endif()
    target_include_directories(${arg_TARGET} PUBLIC "$<BUILD_INTERFACE:${arg_OUTPUT}>")
    target_link_libraries(${arg_TARGET} PUBLIC ferrule::records)

    _ferrule_generator(generator)
    # An outer Make's job server is closed to this build, which would warn of that.
    set(build "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS
              "${CMAKE_COMMAND}" --build "${CMAKE_BINARY_DIR}" --config $<CONFIG> --target)
    set(check_goldens "")
    if(DEFINED arg_COMMAND)
        ferrule_add_command(${arg_COMMAND} ${arg_NAME} ${arg_TARGET})
        # Paths start at the folder above schemas/, or else at the registry's own.
        string(REGEX REPLACE "(/schemas)?/[^/]*$" "" root "${arg_REGISTRY}")
        add_custom_target(${arg_TARGET}_goldens COMMAND ${arg_COMMAND} registry check --root "${root}" VERBATIM)
        # A build of its own, since the generator may have just added or removed sources.
        set(check_goldens --then ${build} ${arg_TARGET}_goldens)
    endif()

    add_custom_target(${arg_TARGET}_check COMMAND ${generator} ${flags} --check ${check_goldens} VERBATIM)
    add_test(NAME ${arg_TARGET}_check COMMAND ${build} ${arg_TARGET}_check)
    set_tests_properties(${arg_TARGET}_check PROPERTIES RESOURCE_LOCK build_tree)

    add_custom_target(${arg_TARGET}_regen COMMAND ${generator} ${flags} --repin ${check_goldens}
                      USES_TERMINAL VERBATIM)
    if(NOT TARGET regen)
        add_custom_target(regen)
    endif()
    add_dependencies(regen ${arg_TARGET}_regen)
endfunction()

# Builds the command around `table`, which is the name of an frl_registry and of its header. Further arguments are
# the libraries that hold it.
function(ferrule_add_command target table)
    if(NOT TARGET ferrule::cli)
        message(FATAL_ERROR "The command ${target} needs ferrule's hosted layer: build for this machine, with "
                            "libb2, libmd, utf8proc and argp installed and FERRULE_HOSTED=ON")
    endif()
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../ferrule/main.c.in" ${target}_main.c @ONLY)
    add_executable(${target} "${CMAKE_CURRENT_BINARY_DIR}/${target}_main.c")
    target_link_libraries(${target} PRIVATE ${ARGN} ferrule::cli)
endfunction()
