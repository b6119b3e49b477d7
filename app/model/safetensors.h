/* Reads Hugging Face's safetensors format. */
#pragma once

#include "gpu/net/tensor-table.h"

/* Returns a table of ScTensor, whose values share `bytes`, so a mapped file is never copied.
 * Tensors of other than floating-point types are left out. */
GHashTable *sc_safetensors_read (GBytes *bytes, GError **error);
