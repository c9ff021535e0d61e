# Zephyr reads this file for every application of a workspace.
if(NOT CONFIG_FERRULE)
    function(ferrule_generate)
        message(FATAL_ERROR "ferrule_generate needs CONFIG_FERRULE=y in prj.conf")
    endfunction()
    return()
endif()

# Zephyr picks the C standard itself, C99 before 4.4, and refuses a target that asks for a later one. GCC and Clang
# accept the C11 that ferrule uses in either mode.
set(CMAKE_C_COMPILE_FEATURES "")
add_subdirectory(.. ferrule)

# Zephyr keeps the board's compiler flags in a target.
get_property(layers DIRECTORY ../runtime PROPERTY BUILDSYSTEM_TARGETS)
foreach(layer IN LISTS layers)
    target_link_libraries(${layer} PRIVATE zephyr_interface)
    add_dependencies(${layer} zephyr_generated_headers)
endforeach()
