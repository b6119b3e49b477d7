#include "app/document/history.h"

struct ScHistory
{
  GPtrArray *documents;
  int current;
};

ScHistory *
sc_history_new (ScDocument *first)
{
  ScHistory *history = g_new0 (ScHistory, 1);

  history->documents = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_document_unref);
  g_ptr_array_add (history->documents, sc_document_ref (first));
  return history;
}

void
sc_history_free (ScHistory *history)
{
  g_ptr_array_unref (history->documents);
  g_free (history);
}

ScHistory *
sc_history_rewrite (const ScHistory *history, ScRewrite rewrite, gconstpointer data)
{
  ScHistory *rewritten = g_memdup2 (history, sizeof *history);

  rewritten->documents = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_document_unref);
  for (guint i = 0; i < history->documents->len; i++)
    {
      const ScDocument *step = history->documents->pdata[i];
      ScDocument *copy = sc_document_copy_selecting (step, step->selected);

      rewrite (copy, data);
      g_ptr_array_add (rewritten->documents, copy);
    }
  return rewritten;
}

gboolean
sc_history_keeps_to_one_page (const ScHistory *history)
{
  for (guint i = 0; i < history->documents->len; i++)
    if (!sc_image_shows_same_part (((const ScDocument *) history->documents->pdata[i])->image,
                                   sc_history_current (history)->image))
      return FALSE;
  return TRUE;
}

ScDocument *
sc_history_current (const ScHistory *history)
{
  return history->documents->pdata[history->current];
}

void
sc_history_push (ScHistory *history, ScDocument *document)
{
  history->current++;
  sc_history_amend (history, document);
}

void
sc_history_amend (ScHistory *history, ScDocument *document)
{
  sc_document_ref (document);
  g_ptr_array_set_size (history->documents, history->current);
  g_ptr_array_add (history->documents, document);
}

void
sc_history_replace (ScHistory *history, ScDocument *document)
{
  sc_document_ref (document);
  sc_document_unref (sc_history_current (history));
  history->documents->pdata[history->current] = document;
}

gboolean
sc_history_can_move (const ScHistory *history, int steps)
{
  return history->current + steps >= 0 && history->current + steps < (int) history->documents->len;
}

void
sc_history_move (ScHistory *history, int steps)
{
  if (sc_history_can_move (history, steps))
    history->current += steps;
}
