/* Says what the model is and whether it is there, and downloads or removes it. */

#pragma once

#include <gtk/gtk.h>

#define SC_TYPE_MODEL_CARD (sc_model_card_get_type ())
G_DECLARE_FINAL_TYPE (ScModelCard, sc_model_card, SC, MODEL_CARD, GtkBox)

/* An offer hides itself once it is declined, or the model is there. */
GtkWidget *sc_model_card_new (gboolean is_offer);
