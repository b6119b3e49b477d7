#include "gpu/noise/quantile.h"

/* Hoare's selection. A fit takes hundreds of quantiles, for which sorting is too slow. */
float
sc_quantile (const float *values, int count, float share)
{
  g_autofree float *v = g_memdup2 (values, count * sizeof *values);
  int rank = (int) (share * (float) (count - 1));

  for (int first = 0, last = count - 1; first < last;)
    {
      float pivot = v[rank];
      int low = first, high = last;

      while (low <= high)
        {
          while (v[low] < pivot)
            low++;
          while (v[high] > pivot)
            high--;
          if (low > high)
            break;

          float swapped = v[low];

          v[low++] = v[high];
          v[high--] = swapped;
        }
      first = high < rank ? low : first;
      last = rank < low ? high : last;
    }
  return v[rank];
}
