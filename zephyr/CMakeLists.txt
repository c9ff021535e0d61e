add_subdirectory(.. ferrule)

# Zephyr keeps the board's compiler flags in a target.
get_property(layers DIRECTORY ../runtime PROPERTY BUILDSYSTEM_TARGETS)
foreach(layer IN LISTS layers)
    target_link_libraries(${layer} PRIVATE zephyr_interface)
    add_dependencies(${layer} zephyr_generated_headers)
endforeach()
