# make setup    install what building and testing need
# make          build for $(LUA) in build/
# make demo     run a small tournament
# make test     run the specs; SPECS=spec/core picks some
# make install  install the rock; TREE=folder picks the LuaRocks tree
# make bench    measure against the targets in docs/performance.md
# make format lint types
#
# LUA=luajit builds for LuaJIT. LEVELS= leaves out AVX2 and AVX-512. Give such a build a folder of
# its own: BUILD=build/debug CFLAGS=-g LEVELS=

.PHONY: all setup run demo test bench install copy-files env format lint types clean

ifneq ($(filter setup,$(MAKECMDGOALS)),)

DEBIAN_PACKAGES = lua5.4 liblua5.4-dev lua-luv lua-argparse lua-dkjson lua-busted luarocks
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)

setup:
ifneq ($(shell command -v apt-get),)
	@[ "$$(dpkg-query -Wf '$${db:Status-Status}\n' $(DEBIAN_PACKAGES) 2>&1 | sort -u)" = installed ] \
	  || { $(AS_ROOT) apt-get update && $(AS_ROOT) apt-get install -y $(DEBIAN_PACKAGES); }
else
	luarocks --lua-version 5.4 --tree build/rocks make --only-deps tictactoe-dev-1.rockspec
	luarocks --lua-version 5.4 --tree build/rocks install busted
endif

# The other goals need a make that starts after Lua is there.
$(filter-out setup,$(MAKECMDGOALS)): setup
	@$(MAKE) --no-print-directory $@

else

LUA ?= $(firstword $(foreach name,lua5.4 lua54 lua,$(shell command -v $(name))) lua5.4)
LUA_FLAVOUR := $(shell $(LUA) -e 'print(jit and "luajit" or "lua" .. _VERSION:sub(5))' 2>/dev/null)
LUA_PREFIX := $(abspath $(dir $(shell command -v $(LUA)))..)
LUA_HEADERS := $(if $(filter luajit,$(LUA_FLAVOUR)),luajit-2.1,$(LUA_FLAVOUR)) .
LUA_INCDIR ?= $(dir $(firstword $(wildcard $(LUA_HEADERS:%=$(LUA_PREFIX)/include/%/lua.h))))
BUILD ?= build
FOR_LUA = $(BUILD)/$(LUA_FLAVOUR)
FOR_ANY = $(BUILD)/common
HAS_ARENA := $(filter lua5.4,$(LUA_FLAVOUR))
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)

# LuaRocks sets these two, so what the module cannot do without stands apart from them.
CFLAGS ?= -O2
LIBFLAG ?= $(if $(filter Darwin,$(shell uname)),-bundle -undefined dynamic_lookup,-shared)
WARNINGS = -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-psabi
SOURCE_FLAGS = -std=gnu11 -D_GNU_SOURCE $(if $(LEVELS),-DVECTOR_KERNELS) $(WARNINGS) -Isrc \
  -isystem $(or $(LUA_INCDIR),$(error found no headers for $(LUA): run `make setup`, or set LUA \
  and LUA_INCDIR))
OPTIMISE = -O3
# Fused multiply-add would round differently from one processor to the next.
CODE_FLAGS = $(OPTIMISE) -fPIC -fvisibility=hidden -fno-plt -pthread -ffp-contract=off -MMD -MP
# A thinking thread must never outlive its code.
LINK_FLAGS = -pthread -lm $(if $(filter Linux,$(shell uname)),-z nodelete)
COMPILE = mkdir -p $(@D) && $(CC) $(SOURCE_FLAGS) $(CFLAGS) $(CODE_FLAGS) -c $< -o $@

LEVELS := $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine)),avx2 avx512)
AVX2 = -DKERNEL_BUILD -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt
AVX512 = $(AVX2) $(addprefix -mavx512,f vl bw dq cd vpopcntdq vbmi vbmi2)

SOURCES := $(sort $(shell find src -name '*.c'))
SANDBOX := $(filter src/sandbox/%,$(SOURCES))
BINDING := $(filter src/binding/%,$(SOURCES))
COMMON := $(filter-out $(SANDBOX) $(BINDING),$(SOURCES))
KERNELS := $(filter %_kernel.c,$(COMMON))
COMMON_OBJECTS := $(COMMON:%.c=$(FOR_ANY)/%.o) \
                  $(foreach level,$(LEVELS),$(KERNELS:%.c=$(FOR_ANY)/%.$(level).o))
CORE_OBJECTS := $(COMMON_OBJECTS) $(BINDING:%.c=$(FOR_LUA)/%.o)
SANDBOX_OBJECTS := $(SANDBOX:%.c=$(FOR_LUA)/%.o)
MODULES := $(FOR_LUA)/tictactoe/core.so $(if $(HAS_ARENA),$(FOR_LUA)/tictactoe/sandbox.so)

all: $(MODULES)

$(FOR_LUA)/tictactoe/core.so: $(CORE_OBJECTS)
$(FOR_LUA)/tictactoe/sandbox.so: $(SANDBOX_OBJECTS)
$(MODULES):
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LIBFLAG) $^ $(LINK_FLAGS) -o $@
	@echo built $@ >&2

$(COMMON_OBJECTS): | $(FOR_ANY)
$(FOR_ANY):
	@mkdir -p $@
	@echo compiling, which takes about a minute >&2

$(FOR_LUA)/%.o: %.c
	@$(COMPILE)

$(FOR_ANY)/%.o: %.c
	@$(COMPILE)

$(FOR_ANY)/%.avx2.o: %.c
	@$(COMPILE) $(AVX2)

$(FOR_ANY)/%.avx512.o: %.c
	@$(COMPILE) $(AVX512)

-include $(CORE_OBJECTS:.o=.d) $(SANDBOX_OBJECTS:.o=.d)

# Debian's Lua modules, which `setup` installs, do not count as rocks, and LuaJIT needs none.
PROVIDED = $(if $(or $(shell command -v apt-get),$(if $(HAS_ARENA),,luajit)),build/provided.lua)

install: $(PROVIDED)
	MAKEFLAGS= $(PROVIDED:%=LUAROCKS_CONFIG=%) luarocks --lua-version $(if $(HAS_ARENA),5.4,5.1) \
	  make $(if $(TREE),--tree "$(TREE)") tictactoe-dev-1.rockspec \
	  LUA="$(shell command -v $(LUA))" LUA_INCDIR="$(LUA_INCDIR)"

build/provided.lua:
	@mkdir -p $(@D)
	@echo 'rocks_provided = { luv = "1.44-0", argparse = "0.7-0", dkjson = "2.5-0" }' >$@

# The rockspec's install step. LuaJIT cannot run the commands, so it leaves Lua 5.4's in place.
copy-files: all
	mkdir -p "$(INST_LIBDIR)/tictactoe" "$(INST_LUADIR)" "$(INST_BINDIR)"
	cp $(MODULES) "$(INST_LIBDIR)/tictactoe/"
	cp -R lua/tictactoe "$(INST_LUADIR)/"
	$(if $(HAS_ARENA),cp lua/bin/* "$(INST_BINDIR)/")

# Runs things from the checkout; for a shell, `eval "$(make -s env)"`.
ROCKS = $(CURDIR)/build/rocks
SEARCHED = $(CURDIR)/lua $(CURDIR) $(ROCKS)/share/lua/5.4
ENV = LUA_PATH='$(subst ; ,;,$(foreach dir,$(SEARCHED),$(dir)/?.lua;$(dir)/?/init.lua;));' \
      LUA_CPATH='$(abspath $(FOR_LUA))/?.so;$(ROCKS)/lib/lua/5.4/?.so;;' \
      PATH="$(CURDIR)/lua/bin:$(if $(findstring /,$(LUA)),$(dir $(LUA)):)$(ROCKS)/bin:$$PATH"

env:
	$(info export $(ENV))
	@:

run: all
	@$(ENV) $(LUA) $(SCRIPT)

demo: all
	@$(ENV) $(LUA) lua/bin/tictactoe tournament random classic lines lua/examples/starter.lua

SPECS ?= spec
SKIP ?= data,tools,docs
test: all $(FOR_LUA)/scarce_memory.so
	@$(ENV) TICTACTOE_LUA="$(LUA)" $(LUA) spec/support/run.lua $(SPECS) $(BUSTED_FLAGS) \
	  --exclude-tags=$(SKIP)$(if $(HAS_ARENA),,$(comma)arena)
comma = ,

# `make bench BENCH=solver PEERS="path ..."` runs one benchmark beside the programs it compares with.
BENCH ?= $(filter-out measure strength,$(basename $(notdir $(wildcard bench/*.lua))))
bench: all $(FOR_LUA)/empty_method.so
	@for name in $(BENCH); do $(ENV) $(LUA) bench/$$name.lua $(PEERS) || exit; done

$(FOR_LUA)/empty_method.so: bench/empty_method.c
$(FOR_LUA)/scarce_memory.so: spec/support/scarce_memory.c
$(FOR_LUA)/empty_method.so $(FOR_LUA)/scarce_memory.so:
	@mkdir -p $(@D)
	@$(CC) $(SOURCE_FLAGS) $(CFLAGS) -fPIC $(LIBFLAG) $< -o $@

C_FILES = $(shell find src spec bench -name '*.[ch]')
LUA_FILES = lua spec bench $(wildcard lua/bin/*)

format:
	clang-format -i $(C_FILES)
	stylua $(LUA_FILES)

lint: $(SOURCES:%.c=$(BUILD)/tidy/%.ok)
	clang-format --dry-run --Werror $(C_FILES)
	stylua --check $(LUA_FILES)
	luacheck --quiet $(LUA_FILES)

$(BUILD)/tidy/%.ok: %.c $(filter %.h,$(C_FILES)) .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(SOURCE_FLAGS) 2>/dev/null && touch $@

types:
	lua-language-server --check=lua --checklevel=Warning --configpath=$(CURDIR)/.luarc.json \
	  --logpath=$(CURDIR)/build/types

clean:
	rm -rf build

endif
