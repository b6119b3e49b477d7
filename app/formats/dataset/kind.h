/* The formats of data sets. docs/data-sets.md describes them. */
#pragma once

typedef enum
{
  SC_DATASET_COCO,
  SC_DATASET_YOLO,
  SC_DATASET_VOC,
  SC_DATASET_LABELME,
  SC_N_DATASET_KINDS,
} ScDatasetKind;
