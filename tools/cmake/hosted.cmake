# Finds the system libraries of the hosted layers, and decides FERRULE_HOSTED.
set(hosted_libraries b2 md utf8proc)
set(hosted_headers blake2.h sha2.h utf8proc.h)

# Another project gets the hosted layers if this machine has their libraries, and does without them otherwise.
set(is_hosted ON)
foreach(library header IN ZIP_LISTS hosted_libraries hosted_headers)
    find_library(FERRULE_LIB_${library} ${library})
    find_path(FERRULE_INCLUDE_${library} ${header})
    if(CMAKE_CROSSCOMPILING OR NOT (is_top_level OR (FERRULE_LIB_${library} AND FERRULE_INCLUDE_${library})))
        set(is_hosted OFF)
    endif()
endforeach()
option(FERRULE_HOSTED "Build the POSIX ports and the command, which need libb2, libmd and utf8proc" ${is_hosted})
option(FERRULE_OPENSSL "Take SHA-256 from OpenSSL, which is much faster than libmd" OFF)

# Lets a layer, and those above it, use some of hosted_libraries.
function(ferrule_use_libraries target)
    foreach(library IN LISTS ARGN)
        if(NOT FERRULE_LIB_${library})
            message(FATAL_ERROR "lib${library} not found: install it (apt-get install lib${library}-dev), "
                                "or set FERRULE_HOSTED=OFF to do without the hosted ports and the command")
        endif()
        target_link_libraries(${target} PUBLIC "${FERRULE_LIB_${library}}")
        # A compiler that does not search /usr/include has another C library, whose headers those would hide.
        if(FERRULE_INCLUDE_${library} AND NOT FERRULE_INCLUDE_${library} STREQUAL "/usr/include")
            target_include_directories(${target} SYSTEM PUBLIC "$<BUILD_INTERFACE:${FERRULE_INCLUDE_${library}}>")
        endif()
    endforeach()
endfunction()

set(has_command OFF)
if(FERRULE_HOSTED)
    # Without these, 32-bit glibc refuses files from 2 GiB, and files dated from 2038.
    add_compile_definitions(_FILE_OFFSET_BITS=64 _TIME_BITS=64)

    # The command reads its options with argp, which is part of glibc and a library of its own elsewhere.
    include(CheckIncludeFile)
    check_include_file(argp.h FERRULE_HAS_ARGP)
    find_library(FERRULE_LIB_argp argp)
    find_path(FERRULE_INCLUDE_argp argp.h)
    if(FERRULE_HAS_ARGP OR FERRULE_LIB_argp)
        set(has_command ON)
    elseif(is_top_level)
        message(WARNING "The ferrule command is left out, since this C library has no argp: install argp-standalone")
    endif()
endif()
