cmake_minimum_required(VERSION 3.21)
project(gauge C)

find_package(ferrule 0.1 REQUIRED)
add_executable(gauge main.c)
ferrule_generate(TARGET gauge SCHEMAS reading.json)
