# Makes the static library ferrule::<layer> from the folder of that name. Further arguments are what it may use.
function(ferrule_add_layer layer)
    file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.c)
    add_library(ferrule_${layer} STATIC ${sources})
    add_library(ferrule::${layer} ALIAS ferrule_${layer})
    target_include_directories(ferrule_${layer} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
    target_compile_features(ferrule_${layer} PUBLIC c_std_11)
    target_link_libraries(ferrule_${layer} PUBLIC ${ARGN})
endfunction()

ferrule_add_layer(core)
