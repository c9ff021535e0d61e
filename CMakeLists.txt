cmake_minimum_required(VERSION 3.21)
project(ferrule VERSION 0.1.0 DESCRIPTION "Compiles JSON Schema into C" LANGUAGES C)

# Not PROJECT_IS_TOP_LEVEL: ESP-IDF replaces project(), and leaves that variable as the firmware's project set it.
string(COMPARE EQUAL "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}" is_top_level)

if(is_top_level)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
    endif()
    set(CMAKE_C_EXTENSIONS OFF)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    add_compile_options("$<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-Wall;-Wextra;-Wpedantic;-Wconversion>")
endif()

include(tools/cmake/hosted.cmake)
include(tools/cmake/generate.cmake)
include(tools/cmake/registry.cmake)

# Another project builds only the layers that it links.
set(on_demand "")
if(NOT is_top_level)
    set(on_demand EXCLUDE_FROM_ALL)
endif()
add_subdirectory(runtime ${on_demand})
if(has_command)
    add_subdirectory(tools/ferrule ${on_demand})
endif()
if(is_top_level)
    include(tools/cmake/install.cmake)
endif()

if(is_top_level AND has_command AND NOT CMAKE_CROSSCOMPILING)
    enable_testing()
    add_subdirectory(examples/demo EXCLUDE_FROM_ALL)
    add_subdirectory(examples/host EXCLUDE_FROM_ALL)
    add_subdirectory(examples/policy EXCLUDE_FROM_ALL)
    add_subdirectory(tests)
endif()
