#include "config.h"

#include "app/dataset/writer.h"

#include <glib/gi18n-lib.h>

#include "app/dataset/run.h"
#include "app/error.h"
#include "app/export/export-task.h"
#include "app/formats/dataset/coco.h"
#include "app/formats/dataset/labelme.h"
#include "app/formats/dataset/voc-masks.h"
#include "app/formats/dataset/voc.h"
#include "app/formats/dataset/yolo.h"
#include "app/formats/image/decode.h"
#include "app/formats/image/signature.h"
#include "app/formats/metadata/exif.h"
#include "app/io/io.h"
#include "app/io/outputs.h"

static const struct
{
  const char *images; /* their folder */
  const char *index;  /* the file that is about the whole set, or NULL */
} layouts[SC_N_DATASET_KINDS] = {
  [SC_DATASET_COCO] = { "", "annotations.json" },
  [SC_DATASET_YOLO] = { "images", "data.yaml" },
  [SC_DATASET_VOC] = { "JPEGImages", "labelmap.txt" },
  [SC_DATASET_LABELME] = { "" },
};

struct ScDatasetWriter
{
  ScDatasetOrder order;
  ScDocument *list; /* has nothing but the classes */
  ScCocoWriter *coco;
  GString *stems; /* one a line */
};

static char *
locate (const ScDatasetWriter *writer, const char *folder, const char *stem, const char *extension)
{
  g_autofree char *name = g_strconcat (stem, extension, NULL);

  return g_build_filename (writer->order.folder, folder, name, NULL);
}

static gboolean
check_free (const ScDatasetWriter *writer, const char *path, GError **error)
{
  if (!sc_namer_is_protected (writer->order.namer, path))
    return TRUE;
  sc_fail_usage (error, _ ("An output would overwrite this input"));
  sc_error_name_file (error, path);
  return FALSE;
}

ScDatasetWriter *
sc_dataset_writer_new (const ScDatasetOrder *order, GError **error)
{
  g_autoptr (ScDatasetWriter) writer = g_new0 (ScDatasetWriter, 1);
  const char *index = layouts[order->kind].index;

  *writer = (ScDatasetWriter){ *order, sc_document_new (NULL), sc_coco_writer_new (order->rle),
                               g_string_new (NULL) };

  g_autofree char *path = index != NULL ? locate (writer, "", index, "") : NULL;

  return path == NULL || check_free (writer, path, error) ? g_steal_pointer (&writer) : NULL;
}

void
sc_dataset_writer_free (ScDatasetWriter *writer)
{
  sc_document_unref (writer->list);
  sc_coco_writer_free (writer->coco);
  g_string_free (writer->stems, TRUE);
  g_free (writer);
}

/* Takes over `path`, and `contents`, which is NULL after an error. */
static gboolean
add_file (const ScDatasetWriter *writer, ScOutputs *files, char *path, GBytes *contents,
          GError **error)
{
  g_autofree char *owned_path = path, *folder = g_path_get_dirname (path);
  g_autoptr (GBytes) owned = contents;

  if (owned == NULL)
    sc_error_name_file (error, owned_path);
  return owned != NULL && check_free (writer, owned_path, error) && sc_make_folder (folder, error)
         && sc_outputs_add (files, owned_path, owned, error);
}

/* The image's own file, if the set's readers see in it what Seedcut does. Else NULL. Those of YOLO
 * and labelme turn a JPEG upright, and VOC's do not. */
static GBytes *
read_original (const ScImage *image, ScDatasetKind kind)
{
  static const char *const plain[] = { "PNG", "BMP", "WebP", NULL };
  g_autoptr (GBytes) contents =
      image->path != NULL ? sc_read_file (image->path, NULL) : g_bytes_ref (image->encoded);
  const ScSignature *signature = contents != NULL ? sc_signature_find (contents) : NULL;
  gboolean is_upright = sc_exif_get_orientation (image->metadata.exif) == 1;

  if (signature == NULL || image->n_pages > 1 || image->channel != 0)
    return NULL;
  if (g_str_equal (signature->name, "JPEG")
          ? is_upright || kind != SC_DATASET_VOC
          : is_upright && kind != SC_DATASET_VOC && g_strv_contains (plain, signature->name))
    return g_steal_pointer (&contents);
  return NULL;
}

/* Returns the copy's name. */
static char *
add_image (const ScDatasetWriter *writer, ScOutputs *files, ScImage *image, const char *name,
           const char *stem, GError **error)
{
  ScDatasetKind kind = writer->order.kind;
  g_autofree char *base = g_path_get_basename (name);
  g_autoptr (GBytes) contents = sc_is_image_name (base) ? read_original (image, kind) : NULL;
  const char *extension = kind == SC_DATASET_VOC ? ".jpg"
                          : contents != NULL     ? strrchr (base, '.')
                                                 : ".png";
  g_autofree char *path = locate (writer, layouts[kind].images, stem, extension);

  if (contents != NULL && image->path != NULL && sc_same_file (path, image->path))
    return g_path_get_basename (path);
  if (contents == NULL)
    {
      g_autoptr (ScDocument) plain = sc_document_new (image);
      ScExportSpec spec = sc_export_spec_default (SC_EXPORT_PROCESSED);

      spec.format = kind == SC_DATASET_VOC ? SC_FORMAT_JPEG : SC_FORMAT_PNG;
      contents = sc_export_document (writer->order.runner, plain, &spec, NULL,
                                     writer->order.cancellable, error);
    }
  return add_file (writer, files, g_strdup (path), g_steal_pointer (&contents), error)
             ? g_path_get_basename (path)
             : NULL;
}

static gboolean
add_labels (const ScDatasetWriter *writer, ScOutputs *files, const ScSample *sample,
            const char *stem, GError **error)
{
  switch (writer->order.kind)
    {
    case SC_DATASET_YOLO:
      return add_file (writer, files, locate (writer, "labels", stem, ".txt"),
                       sc_yolo_encode (sample), error);
    case SC_DATASET_VOC:
      return add_file (writer, files, locate (writer, "SegmentationObject", stem, ".png"),
                       sc_voc_encode_mask (sample, FALSE, error), error)
             && add_file (writer, files, locate (writer, "SegmentationClass", stem, ".png"),
                          sc_voc_encode_mask (sample, TRUE, error), error)
             && add_file (writer, files, locate (writer, "Annotations", stem, ".xml"),
                          sc_voc_encode_boxes (sample), error);
    case SC_DATASET_LABELME:
      return add_file (writer, files, locate (writer, "", stem, ".json"),
                       sc_labelme_encode (sample), error);
    default:
      return TRUE;
    }
}

static GArray *
list_objects (ScDatasetWriter *writer, const ScDocument *document, const ScLabels *labels,
              const char *shown)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (ScSampleObject));

  for (guint i = 0; i < document->classes->len; i++)
    if (i >= writer->list->classes->len
        || !g_str_equal (document->classes->pdata[i], writer->list->classes->pdata[i]))
      sc_document_add_class (writer->list, document->classes->pdata[i]);
  for (guint i = 0; i < document->objects->len; i++)
    {
      const ScObject *object = sc_document_object_at (document, i);
      ScSampleObject item = { object, sc_labels_get_region (labels, object->id),
                              object->class_name != NULL ? object->class_name : SC_DEFAULT_CLASS };
      g_autofree char *title = sc_object_dup_title (object);

      if (sc_prompts_are_empty (object->prompts))
        continue;
      if (item.region == NULL)
        sc_messages_add (writer->order.notes, shown, _ ("“%s” has no pixels."), title);
      else if (object->crowd && writer->order.kind == SC_DATASET_YOLO)
        sc_messages_add (writer->order.notes, shown, _ ("“%s” is left out: YOLO has no crowds."),
                         title);
      else
        {
          item.class_number = sc_document_add_class (writer->list, item.class_name);
          g_array_append_val (items, item);
        }
    }
  return items;
}

static gboolean
write_sample (ScDatasetWriter *writer, ScImage *image, ScSample sample, GError **error)
{
  gboolean is_coco = writer->order.kind == SC_DATASET_COCO;
  g_autoptr (ScOutputs) files = sc_outputs_new ();
  g_autofree char *own_stem = sc_path_stem (sample.image), *copy = NULL;
  /* The stem goes into text files, and backslashes there pass for the ends of folders. */
  g_autofree char *valid = g_strdelimit (g_utf8_make_valid (own_stem, -1), "\\\r\n", '_'),
                  *stem = sc_namer_take (writer->order.namer, valid);

  if (!is_coco || image->path == NULL)
    sample.image = copy = add_image (writer, files, image, sample.image, stem, error);
  if (sample.image == NULL || !add_labels (writer, files, &sample, stem, error)
      || !sc_outputs_commit (files, error))
    return FALSE;
  if (is_coco)
    sc_coco_writer_add (writer->coco, &sample);
  g_string_append_printf (writer->stems, "%s\n", stem);
  return TRUE;
}

ScResult *
sc_dataset_writer_add (ScDatasetWriter *writer, const ScDocument *document, const char *name,
                       GError **error)
{
  ScImage *image = document->image;
  const char *shown = image->path != NULL ? image->path : name;
  g_autoptr (ScLabels) labels = NULL;
  g_autoptr (ScResult) result =
      sc_dataset_cut (writer->order.runner, document, writer->order.cancellable, &labels, error);

  if (result == NULL)
    {
      sc_error_name_file (error, shown);
      return NULL;
    }

  g_autoptr (GArray) items = list_objects (writer, document, labels, shown);
  ScSample sample = { name, image->width, image->height, (const ScSampleObject *) items->data,
                      (int) items->len };

  sc_namer_protect (writer->order.namer, image->path);
  return write_sample (writer, image, sample, error) ? g_steal_pointer (&result) : NULL;
}

gboolean
sc_dataset_writer_finish (ScDatasetWriter *writer, GError **error)
{
  ScDatasetKind kind = writer->order.kind;
  const GPtrArray *classes = writer->list->classes;
  g_autoptr (ScOutputs) files = sc_outputs_new ();

  if (layouts[kind].index == NULL)
    return TRUE;
  /* Ultralytics refuses an empty list. */
  if (kind == SC_DATASET_YOLO && classes->len == 0)
    sc_document_add_class (writer->list, SC_DEFAULT_CLASS);
  return add_file (writer, files, locate (writer, "", layouts[kind].index, ""),
                   kind == SC_DATASET_COCO   ? sc_coco_writer_encode (writer->coco, classes)
                   : kind == SC_DATASET_YOLO ? sc_yolo_encode_yaml (classes)
                                             : sc_voc_encode_labelmap (classes),
                   error)
         && (kind != SC_DATASET_VOC
             || add_file (writer, files, locate (writer, "ImageSets/Segmentation", "train", ".txt"),
                          g_bytes_new (writer->stems->str, writer->stems->len), error))
         && sc_outputs_commit (files, error);
}
