# `make test` runs every test but the browser's, and `make test ONLY="bend cli"` those whose file
# names hold one of the words. EXCEPT names tests/test_*.py files to leave out.

only = $(if $(ONLY),$(sort $(foreach word,$(ONLY),$(foreach test,$(1), \
           $(if $(findstring $(word),$(notdir $(test))),$(test))))),$(1))

SUPPORT := $(call objects,tests/support)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/test_*.c))
PROGRAM_TESTS := $(call only,$(filter-out $(EXCEPT:%=tests/%),$(wildcard tests/test_*.py)) \
                     $(UNIT_TESTS))
INSTALL_TESTS := $(call only,$(wildcard tests/install/test_*.py))
TEST_INPUTS := $(if $(filter %.py,$(PROGRAM_TESTS)),$(BUILD)/camber) \
               $(filter-out %.py,$(PROGRAM_TESTS))

# As an archive, a helper is linked only into the tests that call it.
$(BUILD)/support.a: $(SUPPORT)
	$(call say,ar,$@) $(RM) $@ && $(AR) rcsT $@ $^

LINK_TEST = $(LINK) -Wl,--start-group $(INPUTS) -Wl,--end-group $(LIBS) -lcmocka $(LDLIBS) -o $@

# Tests allocate and start threads through tests/support/faults.c, which can make that fail.
WRAPPED := malloc calloc realloc aligned_alloc strdup strndup free pthread_create

$(UNIT_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/support.a $(BUILD)/internal.a
	@mkdir -p $(@D)
	$(call say,link,$@) $(LINK_TEST) $(WRAPPED:%=-Wl,--wrap=%)

RUN_TESTS = CAMBER=$(call quote,$(abspath $(BUILD))/camber) \
            $(PYTHON) -B tools/run_tests.py --jobs $(JOBS)

test: $(TEST_INPUTS) $(if $(INSTALL_TESTS),stage)
	@$(RUN_TESTS) $(INSTALL_TESTS) $(PROGRAM_TESTS)

# The tests that need no installed copy, which are those that a sanitizer's build can run.
test-programs: $(TEST_INPUTS)
	@$(RUN_TESTS) $(PROGRAM_TESTS)

# These run make themselves, on this same BUILD.
test-package: all
	@$(RUN_TESTS) $(wildcard tests/package/test_*.py)

# A target in tests/fuzz starts from the files in the folder of its name, if there is one. The seed
# and the count make a run repeatable; for a long one, set FUZZ=-max_total_time=600.
FUZZ ?= -seed=1 -runs=3000 -max_total_time=20
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(call only,$(wildcard tests/fuzz/*.c)))
FUZZ_CFLAGS := -O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

fuzz:
	@$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_CFLAGS)' run-fuzzers

$(FUZZERS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/support.a $(BUILD)/internal.a | $(DRACO_SHIM)
	@mkdir -p $(@D)
	$(call say,link,$@) $(LINK_TEST) -fsanitize=fuzzer

run-fuzzers: $(FUZZERS:=.run)
$(FUZZERS:=.run): $(BUILD)/%.run: $(BUILD)/%
	@$(RM) -r $<.corpus && mkdir $<.corpus
	$(call say,fuzz,$*) LD_LIBRARY_PATH=$(call quote,$(abspath $(BUILD))) \
	    $< $(FUZZ) -artifact_prefix=$<- $<.corpus $(wildcard $*/) >$<.log 2>&1 || \
	    { tail -n 60 $<.log; exit 1; }

.PHONY: test test-programs test-package fuzz run-fuzzers $(FUZZERS:=.run)
