/* Above the canvas: the pages of a stack, and channels that are no colors. It hides for a photo. */
#pragma once

#include <gtk/gtk.h>

#include "app/workspace/session.h"

#define SC_TYPE_PAGE_BAR (sc_page_bar_get_type ())
G_DECLARE_FINAL_TYPE (ScPageBar, sc_page_bar, SC, PAGE_BAR, GtkBox)

void sc_page_bar_set_session (ScPageBar *self, ScSession *session);
