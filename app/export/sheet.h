/* Tables of measurements as text for a spreadsheet. */
#pragma once

#include "app/count/table.h"

typedef enum
{
  SC_SHEET_CSV,
  SC_SHEET_CLIPBOARD, /* with tabs, and the user's decimal sign */
} ScSheetKind;

/* One heading, and the rows of all. A table with fewer channels leaves cells empty. */
GBytes *sc_sheet_encode (ScTable *const *tables, guint count, ScSheetKind kind);
