# Builds against an installed Talewick: make PKG_CONFIG_PATH=PREFIX/lib/pkgconfig
CFLAGS ?= -O2 -Wall -Wextra -Wpedantic
PKG_CONFIG ?= pkg-config

SOURCES = main.c inputs.c session.c services.c

# pkg-config escapes the spaces in a path, and only `eval` reads them back.
replay: $(SOURCES) inputs.h session.h services.h
	flags=$$($(PKG_CONFIG) --cflags --libs talewick) && eval "set -- $$flags" && \
	  $(CC) -std=gnu11 $(CFLAGS) $(SOURCES) -o $@ $(LDFLAGS) "$$@"
