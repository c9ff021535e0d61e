add_executable(policy_host main.c)
target_link_libraries(policy_host PRIVATE ferrule::policy)
