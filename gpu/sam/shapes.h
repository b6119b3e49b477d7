/* The sizes that every model of the SAM 2.1 family shares. */
#pragma once

#define SC_SAM_IMAGE_SIDE 1024
#define SC_SAM_PATCH_SIDE 7
#define SC_SAM_STAGES 4

/* Logits, and the encoder's first stage, have a cell for each 4 x 4 pixels. */
#define SC_SAM_LOGIT_SIDE 256
#define SC_SAM_LOGITS (SC_SAM_LOGIT_SIDE * SC_SAM_LOGIT_SIDE)

/* The decoder attends to a grid that is four times coarser. */
#define SC_SAM_GRID_SIDE 64
#define SC_SAM_GRID_CELLS (SC_SAM_GRID_SIDE * SC_SAM_GRID_SIDE)
#define SC_SAM_WIDTH 256 /* of a token of the decoder */

#define SC_SAM_MASKS 4 /* that one decoding gives */
