#include "app/export/sheet.h"

typedef struct
{
  GString *text;
  char separator;
  int n_columns;
} Sheet;

/* A spreadsheet would take text that starts so for a formula, unless an apostrophe comes first. */
static void
add_text (const Sheet *sheet, const char *text)
{
  g_autoptr (GString) cell = g_string_new (text);

  if (strspn (cell->str, "=+-@\t\r") > 0)
    g_string_prepend_c (cell, '\'');
  if (strpbrk (cell->str, ",;\"\t\r\n") != NULL)
    {
      g_string_replace (cell, "\"", "\"\"", 0);
      g_string_append_c (g_string_prepend_c (cell, '"'), '"');
    }
  g_string_append_printf (sheet->text, "%s%c", cell->str, sheet->separator);
}

static void
add_number (const Sheet *sheet, int column, double value)
{
  /* Sums of samples are exact, and need more digits. */
  const char *format = column < SC_COLUMN_OF_CHANNELS ? "%.10g" : "%.15g";
  char number[G_ASCII_DTOSTR_BUF_SIZE] = "";

  if (!isnan (value) && sheet->separator == ',')
    g_ascii_formatd (number, sizeof number, format, value);
  else if (!isnan (value))
    g_snprintf (number, sizeof number, format, value);
  g_string_append_c (g_string_append (sheet->text, number), sheet->separator);
}

static void
end_line (const Sheet *sheet)
{
  sheet->text->str[sheet->text->len - 1] = '\n';
}

static void
add_heading (const Sheet *sheet)
{
  static const char *const firsts[] = { "image", "page", "id", "name", "class", "unit" };

  for (gsize i = 0; i < G_N_ELEMENTS (firsts); i++)
    add_text (sheet, firsts[i]);
  for (int column = 0; column < sheet->n_columns; column++)
    {
      g_autofree char *name = sc_column_dup_name (column);

      add_text (sheet, name);
    }
  end_line (sheet);
}

static void
add_row (const Sheet *sheet, const ScTable *table, const ScRow *row)
{
  add_text (sheet, table->image);
  g_string_append_printf (sheet->text, "%d%c%d%c", table->page, sheet->separator, row->id,
                          sheet->separator);
  add_text (sheet, row->name);
  add_text (sheet, row->class_name);
  add_text (sheet, table->scale.size[0] > 0 ? table->scale.unit : "px");
  for (int column = 0; column < sheet->n_columns; column++)
    add_number (sheet, column, column < table->n_columns ? row->values[column] : NAN);
  end_line (sheet);
}

GBytes *
sc_sheet_encode (ScTable *const *tables, guint count, ScSheetKind kind)
{
  Sheet sheet = { g_string_new (NULL), kind == SC_SHEET_CSV ? ',' : '\t', SC_COLUMN_OF_CHANNELS };

  for (guint i = 0; i < count; i++)
    sheet.n_columns = MAX (sheet.n_columns, tables[i]->n_columns);
  add_heading (&sheet);
  for (guint i = 0; i < count; i++)
    for (int row = 0; row < tables[i]->n_rows; row++)
      add_row (&sheet, tables[i], &tables[i]->rows[row]);

  /* Excel reads UTF-8 only behind its mark, which scripts are spared where it is not needed. */
  if (kind == SC_SHEET_CSV && !g_str_is_ascii (sheet.text->str))
    g_string_prepend (sheet.text, "\xef\xbb\xbf");
  return g_string_free_to_bytes (sheet.text);
}
