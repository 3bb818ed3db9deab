# Camber beside Mesa's llvmpipe, in speed and in pictures. SCENES is a folder of scene files.

SCENES ?= tools/peer/bench
MODEL ?= tools/peer/models/boiler.gltf
CHARACTER ?= assets/island/villager.glb
MODELS ?= $(MODEL) $(addprefix tools/peer/models/,house.glb pine.glb sheep.glb)
CLIP ?= walk
ISA ?= auto
peer = $(PYTHON) -B tools/peer/$(1) $(BUILD)/camber

bench: $(BUILD)/camber
	@$(call peer,race) $(call quote,$(SCENES))/*.yaml --isa $(ISA)
	@echo; echo "With multisampling:"
	@$(call peer,race) $(call quote,$(SCENES))/*.yaml --isa $(ISA) --multisample

bench-scaling: $(BUILD)/camber
	@$(call peer,scaling) $(call quote,$(SCENES)) --isa $(ISA) $(ONLY:%=--only %)

bench-light: $(BUILD)/camber
	@$(call peer,light) $(call quote,$(MODEL)) $(call quote,$(SCENES))/town.yaml \
	    $(BUILD)/bench-light --isa $(ISA) $(if $(LAMBERT),--lambert)

bench-loading: $(BUILD)/camber
	@$(call peer,loading)

bench-thumbnails: $(BUILD)/camber
	@xvfb-run -a $(call peer,thumbnails) $(MODELS)

$(BUILD)/bench-motion: $(BUILD)/obj/tools/peer/motion.o $(BUILD)/internal.a
	$(call say,link,$@) $(LINK) $(INPUTS) $(LIBS) $(LDLIBS) -o $@

bench-motion: $(BUILD)/bench-motion
	@$< $(call quote,$(CHARACTER)) $(call quote,$(CLIP)) $(ISA)

compare: $(BUILD)/camber
	@$(call peer,compare) tools/peer/cases/*.yaml $(call quote,$(SCENES))/*.yaml \
	    --keep $(BUILD)/compare
	@$(call peer,compare) tools/peer/cases/*.yaml --multisample --keep $(BUILD)/compare-multisampled

$(BUILD)/surfels: $(BUILD)/obj/tools/peer/surfels.o $(BUILD)/app.a $(BUILD)/internal.a
	$(call say,link,$@) $(LINK) $(INPUTS) $(LIBS) $(LDLIBS) -o $@

compare-shaders: $(BUILD)/camber $(BUILD)/surfels
	@$(call peer,exports) $(BUILD)/surfels

.PHONY: bench-thumbnails
.PHONY: bench bench-light bench-loading bench-motion bench-scaling compare compare-shaders
