# Test programs allocate and start threads through tests/support/faults.c, which can make that fail.
WRAPPED := malloc calloc realloc aligned_alloc strdup strndup free pthread_create
$(TESTS): private override LDFLAGS += $(WRAPPED:%=-Wl,--wrap=%)
