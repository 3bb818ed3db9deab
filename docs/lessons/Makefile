# The lessons' commands are run from this folder, and these two pass on to the project's Makefile.
exercise book:
	@$(MAKE) --no-print-directory -C ../.. $@ $(if $(FILE),FILE='$(abspath $(FILE))')

.PHONY: exercise book
