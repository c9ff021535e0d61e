name: ferrule
build:
  cmake: zephyr
