name: ferrule
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
