/* The measurements of one page's objects, a row each. A table does not change. */
#pragma once

#include "app/document/document.h"

typedef enum
{
  SC_COLUMN_AREA,
  SC_COLUMN_PERIMETER,
  SC_COLUMN_CENTROID_X,
  SC_COLUMN_CENTROID_Y,
  SC_COLUMN_MAJOR_AXIS,
  SC_COLUMN_MINOR_AXIS,
  SC_COLUMN_ECCENTRICITY,
  SC_COLUMN_SOLIDITY,
  SC_COLUMN_ON_BORDER,
  SC_COLUMN_OF_CHANNELS, /* then the mean, least, most and sum of each channel */
} ScColumn;

#define SC_COLUMNS_A_CHANNEL 4

typedef struct
{
  int id;
  const char *name, *class_name; /* may be NULL */
  const double *values;          /* a column each; NaN where there is no data */
} ScRow;

typedef struct
{
  const char *image; /* the file's name */
  int page;
  ScScale scale;
  int n_columns, n_rows;
  ScRow *rows; /* by rising id */

  /*< private >*/
  GStringChunk *texts;
  double *values;
} ScTable;

/* Objects without pixels are left out. `name` is NULL for the image's own. */
ScTable *sc_table_measure (const ScDocument *document, const ScLabels *labels, const char *name);
ScTable *sc_table_ref (ScTable *table);
void sc_table_unref (ScTable *table);

/* As files have it. */
char *sc_column_dup_name (int column);
/* For people: a value in few digits, and a title with its unit. */
char *sc_column_format (double value);
char *sc_table_dup_title (const ScTable *table, int column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScTable, sc_table_unref)
