# Our own pictures: their goldens, their hashes, and the report's page.

$(BUILD)/obj/src/golden/report.o: $(wildcard src/golden/page/*)

BROWSER_TESTS = $(call only,$(wildcard tests/browser/test_*.py))

test-browser: $(BUILD)/camber
	@$(RUN_TESTS) $(BROWSER_TESTS)

.PHONY: test-browser
