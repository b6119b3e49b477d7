/* The named tensors of a file of weights, as they lie in it. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define SC_TENSOR_MAX_RANK 6

typedef enum
{
  SC_TENSOR_F32,
  SC_TENSOR_F16,
  SC_TENSOR_BF16,
} ScTensorType;

typedef struct
{
  ScTensorType type;
  int rank;
  int shape[SC_TENSOR_MAX_RANK];
  GBytes *values; /* little-endian, with the last axis fastest; need not be aligned */
} ScTensor;

/* A table from names to ScTensor, which owns both. */
GHashTable *sc_tensor_table_new (void);
/* Copies the name and takes its own reference to the values. */
void sc_tensor_table_add (GHashTable *table, const char *name, const ScTensor *tensor);

gsize sc_tensor_type_size (ScTensorType type);
gsize sc_tensor_count (const ScTensor *tensor);
/* Writes sc_tensor_count() floats. */
void sc_tensor_read (const ScTensor *tensor, float *to);

G_END_DECLS
