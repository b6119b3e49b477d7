#include "config.h"

#include "app/count/table.h"

#include <glib/gi18n-lib.h>

#include "gpu/measure/intensity.h"
#include "gpu/measure/shape.h"

static const struct
{
  const char *name, *label;
  const char *power; /* of the unit; NULL for a column that has none */
} columns[SC_COLUMN_OF_CHANNELS + SC_COLUMNS_A_CHANNEL] = {
  { "area", N_ ("Area"), "²" },
  { "perimeter", N_ ("Perimeter"), "" },
  { "centroid_x", N_ ("X"), "" },
  { "centroid_y", N_ ("Y"), "" },
  { "major_axis", N_ ("Major Axis"), "" },
  { "minor_axis", N_ ("Minor Axis"), "" },
  { "eccentricity", N_ ("Eccentricity") },
  { "solidity", N_ ("Solidity") },
  { "on_border", N_ ("On Border") },
  { "mean", N_ ("Mean") },
  { "min", N_ ("Min") },
  { "max", N_ ("Max") },
  { "sum", N_ ("Sum") },
};

static void
measure_row (const ScRegion *region, const ScSamples *samples, const ScScale *scale, double *values)
{
  ScShape shape = sc_shape_measure (region, scale->size[0] > 0 ? scale->size : (double[]){ 1, 1 });

  values[SC_COLUMN_AREA] = shape.area;
  values[SC_COLUMN_PERIMETER] = shape.perimeter;
  values[SC_COLUMN_CENTROID_X] = shape.centroid_x;
  values[SC_COLUMN_CENTROID_Y] = shape.centroid_y;
  values[SC_COLUMN_MAJOR_AXIS] = shape.major_axis;
  values[SC_COLUMN_MINOR_AXIS] = shape.minor_axis;
  values[SC_COLUMN_ECCENTRICITY] = shape.eccentricity;
  values[SC_COLUMN_SOLIDITY] = shape.solidity;
  values[SC_COLUMN_ON_BORDER] = sc_region_is_on_border (region, samples->width, samples->height);
  values += SC_COLUMN_OF_CHANNELS;
  for (int c = 0; c < samples->format.colors; c++)
    {
      ScIntensity intensity = sc_intensity_measure (region, samples, c);

      *values++ = intensity.mean;
      *values++ = intensity.min;
      *values++ = intensity.max;
      *values++ = intensity.sum;
    }
}

static const char *
keep_text (const ScTable *table, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (table->texts, text) : NULL;
}

ScTable *
sc_table_measure (const ScDocument *document, const ScLabels *labels, const char *name)
{
  const ScImage *image = document->image;
  ScSamples samples = sc_image_get_samples (image);
  ScTable *table = g_atomic_rc_box_new0 (ScTable);
  g_autofree char *own_name =
      image->path != NULL ? g_filename_display_basename (image->path) : NULL;

  table->texts = g_string_chunk_new (256);
  table->image = keep_text (table, name != NULL ? name : own_name);
  table->page = image->page;
  table->scale = sc_document_get_scale (document);
  table->n_columns = SC_COLUMN_OF_CHANNELS + SC_COLUMNS_A_CHANNEL * samples.format.colors;
  table->rows = g_new (ScRow, labels->items->len);
  table->values = g_new (double, (gsize) labels->items->len * table->n_columns);
  for (guint i = 0; i < labels->items->len; i++)
    {
      const ScLabel *label = sc_labels_at (labels, i);
      const ScObject *object = sc_document_find_object (document, label->id);
      double *values = table->values + sc_index (0, table->n_rows, table->n_columns);

      if (label->region == NULL)
        continue;
      measure_row (label->region, &samples, &table->scale, values);
      table->rows[table->n_rows++] = (ScRow){ label->id, keep_text (table, object->name),
                                              keep_text (table, object->class_name), values };
    }
  return table;
}

ScTable *
sc_table_ref (ScTable *table)
{
  return g_atomic_rc_box_acquire (table);
}

static void
clear_table (gpointer data)
{
  ScTable *table = data;

  g_string_chunk_free (table->texts);
  g_free (table->rows);
  g_free (table->values);
}

void
sc_table_unref (ScTable *table)
{
  g_atomic_rc_box_release_full (table, clear_table);
}

/* Returns the channel, from 1, and leaves the place in `columns`. */
static int
take_channel (int *column)
{
  int past = *column - SC_COLUMN_OF_CHANNELS;

  if (past < 0)
    return 0;
  *column = SC_COLUMN_OF_CHANNELS + past % SC_COLUMNS_A_CHANNEL;
  return past / SC_COLUMNS_A_CHANNEL + 1;
}

char *
sc_column_dup_name (int column)
{
  int channel = take_channel (&column);

  return channel > 0 ? g_strdup_printf ("%s_%d", columns[column].name, channel)
                     : g_strdup (columns[column].name);
}

char *
sc_column_format (double value)
{
  return g_strdup_printf (fabs (value) >= 1000 && fabs (value) < 1e8 ? "%.0f" : "%.4g", value);
}

char *
sc_table_dup_title (const ScTable *table, int column)
{
  int channel = take_channel (&column);

  if (columns[column].power != NULL)
    return g_strdup_printf ("%s (%s%s)", _ (columns[column].label),
                            sc_scale_show_unit (&table->scale),
                            table->scale.size[0] > 0 ? columns[column].power : "");
  return channel > 0 ? g_strdup_printf ("%s %d", _ (columns[column].label), channel)
                     : g_strdup (_ (columns[column].label));
}
