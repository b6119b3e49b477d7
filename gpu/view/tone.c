#include "gpu/view/tone.h"

static ScColor *
make_identity (void)
{
  ScColor *nodes = g_new0 (ScColor, SC_LATTICE_NODES);

  for (int node = 0; node < SC_LATTICE_NODES; node++)
    for (int c = 2, rest = node; c >= 0; c--, rest /= SC_LATTICE_SIDE)
      nodes[node].v[c] = (float) (rest % SC_LATTICE_SIDE) * 255 / (SC_LATTICE_SIDE - 1);
  return nodes;
}

static ScBuffer *
stretch (ScDevice *device, const ScBuffer *profile, const ScContrast *contrast)
{
  g_autofree ScColor *nodes = profile != NULL ? sc_buffer_download (profile) : make_identity ();

  if (nodes == NULL)
    return NULL;
  for (int c = 0; c < 3; c++)
    for (int node = 0; contrast->white[c] > contrast->black[c] && node < SC_LATTICE_NODES; node++)
      nodes[node].v[c] =
          255 * (nodes[node].v[c] - contrast->black[c]) / (contrast->white[c] - contrast->black[c]);
  return sc_buffer_new_from_host (device, SC_LATTICE_NODES, 1, 1, SC_ELEMENT (ScColor), nodes);
}

void
sc_tone_update (ScTone *tone, ScDevice *device, ScBuffer *profile, const ScContrast *contrast)
{
  gboolean is_current = tone->profile_serial == sc_buffer_serial (profile), stretches = FALSE;

  for (int c = 0; c < 3; c++)
    {
      is_current &= tone->contrast.black[c] == contrast->black[c]
                    && tone->contrast.white[c] == contrast->white[c];
      stretches |= contrast->white[c] > contrast->black[c];
    }
  if (is_current)
    return;
  sc_buffer_take (&tone->lattice,
                  stretches ? stretch (device, profile, contrast) : sc_buffer_ref (profile));
  tone->profile_serial = sc_buffer_serial (profile);
  tone->contrast = *contrast;
}

void
sc_tone_clear (ScTone *tone)
{
  sc_buffer_unref (tone->lattice);
  *tone = (ScTone){ 0 };
}
