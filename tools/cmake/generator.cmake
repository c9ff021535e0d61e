# Gives the command that runs the ferrule-gen beside these modules, in a checkout or an installed tree.
function(_ferrule_generator out)
    cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH tools)
    set(command "${tools}/ferrule-gen")
    if(FERRULE_PYTHON)
        list(PREPEND command "${CMAKE_COMMAND}" -E env "FERRULE_PYTHON=${FERRULE_PYTHON}")
    endif()
    set(${out} "${command}" PARENT_SCOPE)
endfunction()

# Runs it while configuring, and gives the lines that it prints.
function(_ferrule_run_generator out)
    _ferrule_generator(generator)
    execute_process(COMMAND ${generator} ${ARGN} OUTPUT_VARIABLE printed OUTPUT_STRIP_TRAILING_WHITESPACE
                    COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\n" ";" lines "${printed}")
    set(${out} "${lines}" PARENT_SCOPE)
endfunction()

# Checks what the calling function has parsed into arg_*. The arguments are its required keywords.
function(_ferrule_check_arguments caller)
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "${caller}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    endif()
    foreach(keyword IN LISTS ARGN arg_KEYWORDS_MISSING_VALUES)
        if(NOT DEFINED arg_${keyword})
            message(FATAL_ERROR "${caller}: ${keyword} needs a value")
        endif()
    endforeach()
endfunction()
