include("${CMAKE_CURRENT_LIST_DIR}/generator.cmake")

# Compiles schemas into the build tree, and adds the result and the core to a target. See docs/building.md.
function(ferrule_generate)
    cmake_parse_arguments(PARSE_ARGV 0 arg "ASSERT_FORMATS" "TARGET;NAME;OPTIONS;DRAFT;PROFILE;BUILD_SECONDS"
                          "SCHEMAS;REF;ONLY;SKIP_FORMATS")
    _ferrule_check_arguments(ferrule_generate TARGET SCHEMAS)
    _ferrule_generator_flags(flags)

    set(schemas "")
    foreach(schema IN LISTS arg_SCHEMAS)
        # Not normalized, since the pointer of FILE#/pointer is no path.
        cmake_path(ABSOLUTE_PATH schema)
        list(APPEND schemas "${schema}")
    endforeach()

    if(DEFINED arg_NAME)
        set(names ${arg_NAME})
    else()
        _ferrule_run_generator(names ${schemas} --print-names)
    endif()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${arg_TARGET}_schemas")
    set(outputs "")
    foreach(name IN LISTS names)
        list(APPEND outputs "${folder}/${name}.c" "${folder}/${name}.h")
    endforeach()
    list(GET names 0 first)

    _ferrule_generator(generator)
    file(GLOB_RECURSE generator_sources "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../gen/*.py")
    add_custom_command(
        OUTPUT ${outputs}
        COMMAND ${generator} ${schemas} ${flags} -o "${folder}" --depfile "${folder}/${first}.d"
        # The generator leaves an unchanged file alone, which Make would take for stale ever after.
        COMMAND "${CMAKE_COMMAND}" -E touch_nocreate ${outputs}
        DEPENDS ${generator_sources}
        # It lists the schemas, the files that they refer to, and the options.
        DEPFILE "${folder}/${first}.d"
        VERBATIM)

    # A target of another folder sees the command only through a target of this one.
    add_custom_target(${arg_TARGET}_generate_${first} DEPENDS ${outputs})
    add_dependencies(${arg_TARGET} ${arg_TARGET}_generate_${first})
    set_source_files_properties(${outputs} TARGET_DIRECTORY ${arg_TARGET} PROPERTIES GENERATED ON)

    target_sources(${arg_TARGET} PRIVATE ${outputs})
    target_include_directories(${arg_TARGET} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    # target_link_libraries would force one of its two signatures on the caller.
    set_property(TARGET ${arg_TARGET} APPEND PROPERTY LINK_LIBRARIES ferrule::core)
    set_property(TARGET ${arg_TARGET} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ferrule::core)
endfunction()

# Spells the caller's arg_* as options of ferrule-gen. Paths become absolute, for the depfile's sake.
function(_ferrule_generator_flags out)
    set(flags "")
    if(DEFINED arg_OPTIONS)
        cmake_path(ABSOLUTE_PATH arg_OPTIONS NORMALIZE)
    endif()
    foreach(keyword NAME OPTIONS DRAFT PROFILE BUILD_SECONDS)
        if(DEFINED arg_${keyword})
            string(TOLOWER ${keyword} option)
            string(REPLACE _ - option ${option})
            list(APPEND flags --${option} "${arg_${keyword}}")
        endif()
    endforeach()
    foreach(mapping IN LISTS arg_REF)
        if(NOT mapping MATCHES "^([^=]+)=(.+)$")
            message(FATAL_ERROR "ferrule_generate: REF takes URI=DIR, not ${mapping}")
        endif()
        cmake_path(ABSOLUTE_PATH CMAKE_MATCH_2 NORMALIZE OUTPUT_VARIABLE folder)
        list(APPEND flags --ref "${CMAKE_MATCH_1}=${folder}")
    endforeach()
    list(TRANSFORM arg_ONLY PREPEND --only=)
    list(TRANSFORM arg_SKIP_FORMATS PREPEND --skip-format=)
    list(APPEND flags ${arg_ONLY} ${arg_SKIP_FORMATS})
    if(arg_ASSERT_FORMATS)
        list(APPEND flags --assert-formats)
    endif()
    set(${out} "${flags}" PARENT_SCOPE)
endfunction()
