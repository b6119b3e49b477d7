#include "gpu/palette/recolor.h"

#include "gpu/palette/palette-math.h"

static float
distance_between (ScColor one, ScColor other)
{
  return sc_feature_distance (SC_METRIC_L2, one.v, other.v);
}

gboolean
sc_color_stands_for (ScColor color, ScColor target)
{
  ScColor code =
      sc_color (sc_to_byte (color.v[0]), sc_to_byte (color.v[1]), sc_to_byte (color.v[2]));

  return distance_between (color, target) == 0 || distance_between (code, target) == 0;
}

int
sc_fitted_find_nearest (const ScFitted *fitted, ScColor color)
{
  int nearest = fitted->count > 0 ? 0 : -1;

  for (int i = 1; i < fitted->count; i++)
    if (distance_between (fitted->colors[i], color)
        < distance_between (fitted->colors[nearest], color))
      nearest = i;
  return nearest;
}

static void
apply (ScFitted *fitted, const ScColor (*recolorings)[2], int count, ScColor *ends)
{
  float distances[SC_MAX_COLORS] = { 0 };

  memcpy (ends, fitted->colors, sizeof fitted->colors);
  memset (fitted->recolored, FALSE, sizeof fitted->recolored);
  for (int i = 0; i < count && fitted->count > 0; i++)
    {
      int entry = sc_fitted_find_nearest (fitted, recolorings[i][0]);
      float distance = distance_between (fitted->colors[entry], recolorings[i][0]);

      if (fitted->recolored[entry] && distance > distances[entry])
        continue;
      fitted->recolored[entry] = TRUE;
      distances[entry] = distance;
      ends[entry] = recolorings[i][1];
    }
}

/* Returns a recolored entry whose new color this one has, or -1. Equal colors that no recoloring
 * names stay apart, since a palette file may repeat one to keep its indices. */
static int
find_leader (const ScFitted *fitted, const ScColor *ends, int entry)
{
  for (int other = 0; other < fitted->count; other++)
    if (fitted->recolored[other]
        && (fitted->recolored[entry] ? distance_between (ends[entry], ends[other]) == 0
                                     : sc_color_stands_for (ends[entry], ends[other])))
      return other;
  return -1;
}

void
sc_palette_recolor (ScPalette *palette, const ScColor (*recolorings)[2], int count)
{
  ScFitted *fitted = &palette->fitted;
  ScColor ends[SC_MAX_COLORS];
  int ink_of_leader[SC_MAX_COLORS];

  apply (fitted, recolorings, count, ends);
  memset (ink_of_leader, -1, sizeof ink_of_leader);
  *palette = (ScPalette){ .exact = fitted->exact, .fitted = *fitted };
  for (int entry = 0; entry < fitted->count; entry++)
    {
      int leader = find_leader (fitted, ends, entry);

      if (leader < 0)
        leader = entry;
      if (ink_of_leader[leader] < 0)
        {
          ink_of_leader[leader] = palette->count;
          palette->colors[palette->count++] = ends[leader];
          palette->n_locked += entry < fitted->n_locked;
        }
      fitted->inks[entry] = (uint8_t) ink_of_leader[leader];
      palette->exact &= distance_between (fitted->colors[entry], ends[leader]) == 0;
    }
}
