# Builds the program of ../cmake with Make alone. Set CC and CFLAGS to cross-compile.
FERRULE_GEN ?= ferrule-gen

build/gauge: ../cmake/main.c build/reading.c
	$(CC) $(CFLAGS) -I build build/*.c $< -o $@

# The generator leaves an unchanged file alone, so touch tells Make that it is current.
build/reading.c: ../cmake/reading.json
	"$(FERRULE_GEN)" $< --with-runtime -o build --depfile build/reading.d
	touch $@

-include build/reading.d
