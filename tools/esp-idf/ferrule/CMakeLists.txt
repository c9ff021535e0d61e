# ESP-IDF names a component after its folder.
idf_component_register()
add_subdirectory(../../.. ferrule)
target_link_libraries(${COMPONENT_LIB} INTERFACE ferrule::core)
