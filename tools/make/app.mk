# The program's own parts, for the test that looks inside it.
$(BUILD)/app.a: $(filter-out %/main.o,$(APP))
	$(call say,ar,$@) $(RM) $@ && $(AR) rcsT $@ $^

$(BUILD)/tests/test_app: $(BUILD)/app.a
