# Tests are found by name: tests/*/test_*.c and tests/*/test_*.py. Each builds what it needs when it runs,
# so configuring takes neither Python nor a cross compiler.

set(python sh -c [[exec "${FERRULE_PYTHON:-python3}" "$@"]] python)
set(environment
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/gen:${CMAKE_CURRENT_SOURCE_DIR}"
    "FERRULE_BUILD=${PROJECT_BINARY_DIR}")

function(add_python_test name)
    add_test(NAME ${name} COMMAND ${python} ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
endfunction()

file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.py)
foreach(path IN LISTS python_tests)
    string(REGEX REPLACE "/test_(.*)\\.py" ".\\1" name ${path})
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET path FILENAME file)
    add_python_test(${name} -m unittest discover -s tests/${folder} -p ${file})
endforeach()

file(GLOB core_tests CONFIGURE_DEPENDS core/test_*.c)

# Runs every C test against one build of the core. Further arguments are those of support/run_c_test.py.
function(add_core_variant variant)
    foreach(source IN LISTS core_tests)
        string(REGEX REPLACE ".*/test_(.*)\\.c" "core.\\1.${variant}" name "${source}")
        add_python_test(${name} -m support.run_c_test "${source}" ${ARGN})
        # One at a time, so that the first builds the core for the rest.
        set_tests_properties(${name} PROPERTIES RESOURCE_LOCK ${variant})
    endforeach()
endfunction()

add_core_variant(sanitized gcc --sanitize)
add_core_variant(native gcc -O2 -march=native)
add_core_variant(portable gcc -Os -DFRL_PORTABLE)
add_core_variant(clang clang -O2)
add_core_variant(aarch64 aarch64-linux-gnu-gcc -O2 -static --emulator=qemu-aarch64)
add_core_variant(powerpc powerpc-linux-gnu-gcc -O2 -DFRL_FOR_SPEED=1 -static --emulator=qemu-ppc)

include(CheckCSourceRuns)
check_c_source_runs([[int main(void) { return !__builtin_cpu_supports("avx2"); }]] FERRULE_HOST_RUNS_AVX2)
if(FERRULE_HOST_RUNS_AVX2)
    add_core_variant(avx2 gcc -O2 -mavx2)
endif()

# The C tests of the layers above the core run on this machine only, under sanitizers.
file(GLOB layer_tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.c)
list(FILTER layer_tests EXCLUDE REGEX "^core/")
foreach(path IN LISTS layer_tests)
    string(REGEX REPLACE "/test_(.*)\\.c" ".\\1" name ${path})
    add_python_test(${name} -m support.run_layer_test tests/${path})
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK sanitized)
endforeach()

add_test(NAME examples.demo COMMAND ${CMAKE_COMMAND} --build "${PROJECT_BINARY_DIR}" --target run_demo)
# These build in this tree.
set_tests_properties(examples.demo examples.host examples.policy PROPERTIES RESOURCE_LOCK build_tree)
