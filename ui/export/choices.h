/* What the user asks of an export, and the memory of the last one. */
#pragma once

#include "app/export/export.h"
#include "app/workspace/session.h"

/* As the controls have them, whether or not they apply. */
typedef struct
{
  ScExportKind kind;
  ScPreset preset;
  gboolean all_pages, each, indexed, srgb, keep_location;
} ScExportChoices;

/* The dialog lists the kinds, and the settings number them, by these places. */
ScExportKind sc_export_kind_at (guint place);
guint sc_export_kind_place (ScExportKind kind);

/* Those that apply, to the document or with `is_folder` to all images beside it. */
ScExportSpec sc_export_choices_get_spec (const ScExportChoices *choices, const ScDocument *document,
                                         gboolean is_folder);
gboolean sc_export_choices_can_part_objects (const ScExportChoices *choices,
                                             const ScDocument *document);
/* Whether the document's export is a folder of files. */
gboolean sc_export_choices_give_parts (const ScExportChoices *choices, const ScDocument *document);

/* The last export's, but with the background and the frame that the document has of its own. */
ScExportChoices sc_export_choices_recall (ScSession *session);
gboolean sc_export_choices_are_remembered (void);
/* After an export to `path`. A picture's preset becomes the document's, as an undo step. */
void sc_export_choices_remember (ScSession *session, const ScExportChoices *choices,
                                 const char *path);
/* The same for a folder's images, which go into `folder`. */
void sc_export_choices_remember_for_all (const ScExportChoices *choices, const char *folder);
/* Where the open page went last, or NULL. */
const char *sc_export_recall_path (ScSession *session);
/* `name` in the folder of the last export, or NULL if there was none or if it has gone. */
char *sc_export_recall_beside (const char *name);
/* That of the file at `path`. */
void sc_export_remember_folder (const char *path);

/* A name such as photo-mask.png. */
char *sc_export_suggest_name (const ScDocument *document, const ScExportSpec *spec,
                              const char *stem);
