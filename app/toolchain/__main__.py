from toolchain.kit import build_kit

build_kit()
