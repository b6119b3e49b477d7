/* What a file that was just encoded looks like, for the screen. */
#pragma once

#include "app/document/image.h"

/* Both are in sRGB, with four bytes a pixel. */
typedef struct
{
  ScImage *whole;
  ScImage *reduced; /* `whole` again if that is small enough */
} ScProof;

/* Decodes `contents`, so the losses of its format show. `proof` starts as all zero. */
gboolean sc_proof_init (ScProof *proof, GBytes *contents, int longest_side, GError **error);
void sc_proof_clear (ScProof *proof);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ScProof, sc_proof_clear)
