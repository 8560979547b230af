// libFuzzer as a Node addon: `fuzz(target, ...flags)` calls `target(input)` until the flags say to stop, and
// then ends the process. The coverage that guides it comes from the kernels that `target` runs.
#include <node_api.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_FLAGS 16

int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*test)(const uint8_t *data, size_t size));

static napi_env node;
static napi_value target;

static int run_input(const uint8_t *data, size_t size) {
  napi_handle_scope scope;
  napi_value input, error;
  napi_open_handle_scope(node, &scope);
  napi_create_buffer_copy(node, size, data, NULL, &input);
  if (napi_call_function(node, target, target, 1, &input, NULL) != napi_ok) {
    char text[4096];
    napi_get_and_clear_last_exception(node, &error);
    napi_coerce_to_string(node, error, &error);
    napi_get_value_string_utf8(node, error, text, sizeof text, NULL);
    fprintf(stderr, "%s\n", text);
    // libFuzzer catches this, and saves the input.
    abort();
  }
  napi_close_handle_scope(node, scope);
  return 0;
}

static napi_value fuzz(napi_env env, napi_callback_info info) {
  static char texts[MAX_FLAGS][4096] = {"fuzz"};
  size_t count = MAX_FLAGS;
  napi_value values[MAX_FLAGS];
  napi_get_cb_info(env, info, &count, values, NULL, NULL);
  node = env;
  target = values[0];
  char *flags[MAX_FLAGS + 1] = {texts[0]}, **argv = flags;
  int argc = 1;
  for (; (size_t)argc < count && argc < MAX_FLAGS; argc++) {
    flags[argc] = texts[argc];
    napi_get_value_string_utf8(env, values[argc], texts[argc], sizeof texts[argc], NULL);
  }
  exit(LLVMFuzzerRunDriver(&argc, &argv, run_input));
}

NAPI_MODULE_INIT() {
  napi_value function;
  napi_create_function(env, "fuzz", NAPI_AUTO_LENGTH, fuzz, NULL, &function);
  napi_set_named_property(env, exports, "fuzz", function);
  return exports;
}
