cmake_minimum_required(VERSION 3.21)
project(ferrule VERSION 0.1.0 DESCRIPTION "Compiles JSON Schema into C" LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
    endif()
    set(CMAKE_C_EXTENSIONS OFF)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    add_compile_options("$<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-Wall;-Wextra;-Wpedantic;-Wconversion>")
endif()

add_subdirectory(runtime)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
    enable_testing()
    add_subdirectory(examples/demo EXCLUDE_FROM_ALL)
    add_subdirectory(tests)
endif()
