add_executable(host main.c)
ferrule_generate(TARGET host SCHEMAS route.json NAME route OPTIONS options.json)
