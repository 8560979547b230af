// Makes a natively compiled kernel a Node addon with the exports of its WebAssembly module, so that the
// package's own TypeScript drives it. `memory.buffer` is the library's statics and heap, not a copy of them.
#include "addon.h"

#include <node_api.h>

static napi_ref buffer;
static const uint8_t *buffer_end;

// Like memory.grow, a larger heap detaches the old buffer.
static napi_value current_buffer(napi_env env) {
  napi_value value = NULL;
  if (buffer) {
    napi_get_reference_value(env, buffer, &value);
    if (buffer_end == heap_end()) {
      return value;
    }
    napi_detach_arraybuffer(env, value);
    napi_delete_reference(env, buffer);
  }
  buffer_end = heap_end();
  napi_create_external_arraybuffer(env, __ehdr_start, (size_t)to_address(buffer_end), NULL, NULL, &value);
  napi_create_reference(env, value, 1, &buffer);
  return value;
}

static napi_value get_buffer(napi_env env, napi_callback_info info) {
  (void)info;
  return current_buffer(env);
}

static napi_value call_export(napi_env env, napi_callback_info info) {
  size_t count = MAX_ARGUMENTS;
  napi_value values[MAX_ARGUMENTS], result;
  void *export;
  napi_get_cb_info(env, info, &count, values, NULL, &export);
  double arguments[MAX_ARGUMENTS] = {0};
  for (size_t i = 0; i < count && i < MAX_ARGUMENTS; i++) {
    napi_coerce_to_number(env, values[i], &values[i]);
    napi_get_value_double(env, values[i], &arguments[i]);
  }
  napi_create_double(env, ((const kernel_export *)export)->call(arguments), &result);
  if (buffer_end != heap_end()) {
    current_buffer(env);
  }
  return result;
}

NAPI_MODULE_INIT() {
  napi_value value;
  for (const kernel_export *export = kernel_exports; export->name; export++) {
    napi_create_function(env, export->name, NAPI_AUTO_LENGTH, call_export, (void *)export, &value);
    napi_set_named_property(env, exports, export->name, value);
  }
  const napi_property_descriptor getter = {.utf8name = "buffer", .getter = get_buffer};
  napi_create_object(env, &value);
  napi_define_properties(env, value, 1, &getter);
  napi_set_named_property(env, exports, "memory", value);
  return exports;
}
