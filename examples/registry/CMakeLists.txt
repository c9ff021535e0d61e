cmake_minimum_required(VERSION 3.21)
project(logbook C)
enable_testing()

find_package(ferrule 0.1 REQUIRED)
ferrule_registry(TARGET logbook_kinds REGISTRY schemas/registry.json OUTPUT generated COMMAND logbook)

add_executable(write_note main.c)
target_link_libraries(write_note PRIVATE logbook_kinds ferrule::hosted)
