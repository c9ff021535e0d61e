# A library that is packaged for any x86-64 gets wider copies of its one vector routine, and picks one at run time.
include(CheckCSourceCompiles)
set(is_generic_x86_64 OFF)
if(NOT CMAKE_CROSSCOMPILING)
    set(CMAKE_REQUIRED_QUIET ON)
    check_c_source_compiles([[
        #if !defined(__x86_64__) || !defined(__SSE2__) || defined(__AVX2__)
        #error Another processor, or flags that choose the path.
        #endif
        int main(void) { return __builtin_cpu_supports("avx512vbmi2"); }]] FERRULE_CAN_PICK_VECTOR)
    set(is_generic_x86_64 ${FERRULE_CAN_PICK_VECTOR})
endif()
option(FERRULE_PICK_VECTOR "Choose among SSE2, AVX2 and AVX-512 at run time" ${is_generic_x86_64})

if(FERRULE_PICK_VECTOR)
    target_compile_definitions(ferrule_core PRIVATE FRL_PICK_VECTOR)
    foreach(instructions avx2 avx512bw)
        set(copy ferrule_stops_${instructions})
        add_library(${copy} OBJECT EXCLUDE_FROM_ALL runtime/core/scan/frl_stops.c)
        target_include_directories(${copy} PRIVATE runtime/include)
        target_compile_options(${copy} PRIVATE -m${instructions})
        target_compile_definitions(${copy} PRIVATE frl_mark_stops=frl_mark_stops_${instructions})
        set_property(TARGET ${copy} PROPERTY POSITION_INDEPENDENT_CODE ON)
        target_sources(ferrule_core PRIVATE $<TARGET_OBJECTS:${copy}>)
        add_dependencies(ferrule_core ${copy})
    endforeach()
endif()
