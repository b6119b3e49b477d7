#include "ui/window/message-bar.h"

#define LETTERS_A_SECOND 14
#define ANSWER_SECONDS 3
#define WARNING_SECONDS 10
#define MOST_WARNING_LETTERS 2000

struct _ScMessageBar
{
  GtkBox parent_instance;

  char *texts[SC_N_MESSAGE_KINDS];
  guint arrivals[SC_N_MESSAGE_KINDS], last_arrival;
  ScMessageKind shown;
  guint timer;

  GtkInscription *line;
  GtkLabel *whole_text;
  GtkMenuButton *details;
  GtkWidget *cancel, *dismiss;
};

G_DEFINE_FINAL_TYPE (ScMessageBar, sc_message_bar, GTK_TYPE_BOX)

static void
dismiss (ScMessageBar *self)
{
  sc_message_bar_set (self, self->shown, NULL);
}

static gboolean
on_timeout (gpointer data)
{
  ScMessageBar *self = data;

  if (gtk_widget_get_visible (GTK_WIDGET (gtk_menu_button_get_popover (self->details))))
    return G_SOURCE_CONTINUE;
  self->timer = 0;
  dismiss (self);
  return G_SOURCE_REMOVE;
}

static ScMessageKind
find_newest (const ScMessageBar *self)
{
  ScMessageKind newest = SC_MESSAGE_HINT;

  for (ScMessageKind kind = SC_MESSAGE_WORK; kind < SC_N_MESSAGE_KINDS; kind++)
    if (self->texts[kind] != NULL && self->arrivals[kind] > self->arrivals[newest])
      newest = kind;
  return newest;
}

static void
show_kind (ScMessageBar *self, ScMessageKind kind)
{
  static const char *const styles[] = { "hint", "answer", "answer", "caution", "caution" };
  const char *text = self->texts[kind] != NULL ? self->texts[kind] : "";
  g_autofree char *flat = g_strdelimit (g_strdup (text), "\n", ' ');
  gboolean is_warning = kind >= SC_MESSAGE_NOTE;

  gtk_widget_remove_css_class (GTK_WIDGET (self), styles[self->shown]);
  gtk_widget_add_css_class (GTK_WIDGET (self), styles[kind]);
  self->shown = kind;
  gtk_inscription_set_text (self->line, flat);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->line), text);
  gtk_label_set_text (self->whole_text, is_warning ? text : "");
  if (!is_warning)
    gtk_menu_button_popdown (self->details);
  gtk_widget_set_visible (GTK_WIDGET (self->details), is_warning);
  gtk_widget_set_visible (self->dismiss, is_warning);

  g_clear_handle_id (&self->timer, g_source_remove);
  if (kind >= SC_MESSAGE_ANSWER)
    self->timer = g_timeout_add_seconds ((is_warning ? WARNING_SECONDS : ANSWER_SECONDS)
                                             + g_utf8_strlen (text, -1) / LETTERS_A_SECOND,
                                         on_timeout, self);
#if GTK_CHECK_VERSION(4, 14, 0)
  if (kind != SC_MESSAGE_HINT)
    gtk_accessible_announce (GTK_ACCESSIBLE (self), text,
                             GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_MEDIUM);
#endif
  g_debug ("strip %s", flat);
}

static char *
join_warnings (const char *text, const char *earlier)
{
  if (strstr (earlier, text) != NULL)
    return g_strdup (earlier);

  g_autofree char *all = g_strconcat (text, "\n", earlier, NULL);
  return g_utf8_substring (all, 0, MIN (g_utf8_strlen (all, -1), MOST_WARNING_LETTERS));
}

void
sc_message_bar_set (ScMessageBar *self, ScMessageKind kind, const char *text)
{
  if ((text == NULL || kind == SC_MESSAGE_HINT) && g_strcmp0 (text, self->texts[kind]) == 0)
    return;

  g_autofree char *earlier = self->texts[kind];
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;
  if (text != NULL)
    g_debug ("%s %s", kind == SC_MESSAGE_HINT ? "hint" : "toast", valid);
  self->texts[kind] = kind == SC_MESSAGE_WARNING && valid != NULL && earlier != NULL
                          ? join_warnings (valid, earlier)
                          : g_steal_pointer (&valid);
  if (kind != SC_MESSAGE_HINT)
    self->arrivals[kind] = ++self->last_arrival;
  if (kind > SC_MESSAGE_ANSWER && text != NULL)
    g_clear_pointer (&self->texts[SC_MESSAGE_ANSWER], g_free);

  gtk_widget_set_visible (self->cancel, self->texts[SC_MESSAGE_WORK] != NULL);
  if (kind == self->shown || kind == find_newest (self))
    show_kind (self, find_newest (self));
}

void
sc_message_bar_set_narrow (ScMessageBar *self, gboolean narrow)
{
  gtk_inscription_set_min_lines (self->line, narrow ? 3 : 2);
}

static void
sc_message_bar_dispose (GObject *object)
{
  ScMessageBar *self = SC_MESSAGE_BAR (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  for (ScMessageKind kind = 0; kind < SC_N_MESSAGE_KINDS; kind++)
    g_clear_pointer (&self->texts[kind], g_free);
  G_OBJECT_CLASS (sc_message_bar_parent_class)->dispose (object);
}

static void
sc_message_bar_class_init (ScMessageBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sc_message_bar_dispose;
  gtk_widget_class_set_css_name (widget_class, "messagebar");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/window/message-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, ScMessageBar, line);
  gtk_widget_class_bind_template_child (widget_class, ScMessageBar, whole_text);
  gtk_widget_class_bind_template_child (widget_class, ScMessageBar, details);
  gtk_widget_class_bind_template_child (widget_class, ScMessageBar, cancel);
  gtk_widget_class_bind_template_child (widget_class, ScMessageBar, dismiss);
  gtk_widget_class_bind_template_callback (widget_class, dismiss);
}

static void
sc_message_bar_init (ScMessageBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
