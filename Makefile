BUILD ?= build
CFLAGS ?= -O2 -g
PYTHON ?= /usr/bin/python3
say = $(if $(V),,@printf '  %-7s %s\n' '$(1)' '$(2)';)

PACKAGES := yaml-0.1 spng jansson assimp stb sdl2
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wvla \
            -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef

# These follow the user's CFLAGS, because the same bytes everywhere depend on them. Contraction
# alone is not enough: gcc's auto-vectoriser fuses multiplies and adds of its own accord.
EXACT := -ffp-contract=off -fno-tree-vectorize -fno-tree-slp-vectorize -fno-math-errno

INCLUDES := -Iinclude -Isrc -D_GNU_SOURCE \
            $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
LANGUAGE = -std=c11 $(INCLUDES)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(EXACT) \
          -pthread -fPIC -fvisibility=hidden -MMD -MP
LIBS := -Wl,--as-needed $(shell pkg-config --libs $(PACKAGES)) -lm -pthread

# The engine's kernels are compiled once for each instruction set of the target.
ISAS_x86_64 := sse2 avx2 avx512
ISAS_aarch64 := neon
ISAS := $(ISAS_$(firstword $(subst -, ,$(shell $(CC) -dumpmachine))))
ISA_FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx2) -mavx512f -mavx512bw -mavx512dq -mavx512vl
ALL_ISAS := $(ISAS_x86_64) $(ISAS_aarch64)
KERNELS := src/engine/kernels.c
isa_flags = $(ISA_FLAGS_$(1)) -DLANES_HEADER='"math/lanes_$(1).h"'

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out src/engine/kernels.c,$(wildcard $(1))))
CORE := $(call objects,$(patsubst %,src/%/*.c,math bend scene pipeline frame reference engine api)) \
        $(if $(wildcard src/engine/kernels.c),$(ISAS:%=$(BUILD)/obj/kernels-%.o))
IO := $(call objects,src/io/*.c src/io/*/*.c src/golden/*.c)
EXTRAS := $(call objects,src/explain/*.c src/worlds/*.c)
APP := $(call objects,src/app/*.c src/app/*/*.c)
SUPPORT := $(call objects,tests/support/*.c)
TESTS := $(patsubst tests/%.c,$(BUILD)/tests/%,$(wildcard tests/test_*.c))

all: $(BUILD)/camber

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(ISAS:%=$(BUILD)/obj/kernels-%.o): $(BUILD)/obj/kernels-%.o: src/engine/kernels.c
	@mkdir -p $(@D)
	$(COMPILE) $(ISA_FLAGS_$*) -DLANES_HEADER='"math/lanes_$*.h"' -c $< -o $@

$(BUILD)/internal.a: $(CORE) $(IO) $(EXTRAS) $(SUPPORT)
	$(RM) $@
	$(AR) rcsT $@ $^

$(BUILD)/camber: $(APP) $(BUILD)/internal.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(BUILD)/internal.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -lcmocka -o $@

test: all $(TESTS)
	set -e; for test in $(TESTS); do $$test; done
	CAMBER=$(BUILD)/camber /usr/bin/python3 -B -m unittest discover -s tests

clean:
	$(RM) -r $(BUILD)

include $(wildcard tools/make/*.mk)

.PHONY: all test clean
.SECONDARY:
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
