#include "gpu/sam/layers.h"

ScSamHostLayer
sc_sam_host_layer_new (int outputs, int inputs)
{
  return (ScSamHostLayer){ outputs, inputs, g_new0 (float, (gsize) outputs *inputs),
                           g_new0 (float, outputs) };
}

ScSamHostLayer
sc_sam_host_layer_read (const ScSamWeights *weights, const char *prefix, const char *name)
{
  g_autofree char *stem = g_strconcat (prefix, name, NULL);
  const ScTensor *weight = sc_sam_weights_tensor (weights, stem, ".weight");

  return (ScSamHostLayer){ weight->shape[0], (int) (sc_tensor_count (weight) / weight->shape[0]),
                           sc_sam_weights_read (weights, stem, ".weight"),
                           sc_sam_weights_read (weights, stem, ".bias") };
}

void
sc_sam_host_layer_clear (ScSamHostLayer *layer)
{
  g_clear_pointer (&layer->weight, g_free);
  g_clear_pointer (&layer->bias, g_free);
}

void
sc_sam_host_layer_place (ScSamHostLayer *layer, const ScSamHostLayer *part, int output, int input)
{
  for (int row = 0; row < part->outputs; row++)
    memcpy (layer->weight + sc_index (input, output + row, layer->inputs),
            part->weight + sc_index (0, row, part->inputs), part->inputs * sizeof (float));
  memcpy (layer->bias + output, part->bias, part->outputs * sizeof (float));
}

static int
aligned (int count)
{
  return sc_div_up (count, SC_NET_ALIGNMENT) * SC_NET_ALIGNMENT;
}

ScNetLayer
sc_sam_upload_layer (ScNet *net, const ScSamHostLayer *layer)
{
  g_auto (ScSamHostLayer) padded = { 0 };
  ScNetLayer uploaded;

  if (layer->inputs == 1)
    uploaded.weight = sc_net_constant (net, 1, layer->outputs, layer->weight);
  else
    {
      if (layer->outputs % SC_NET_ALIGNMENT != 0 || layer->inputs % SC_NET_ALIGNMENT != 0)
        {
          padded = sc_sam_host_layer_new (aligned (layer->outputs), aligned (layer->inputs));
          sc_sam_host_layer_place (&padded, layer, 0, 0);
          layer = &padded;
        }
      uploaded.weight = sc_net_constant (net, layer->outputs, layer->inputs, layer->weight);
    }
  uploaded.bias = sc_net_constant (net, 1, layer->outputs, layer->bias);
  return uploaded;
}

ScNetLayer
sc_sam_load_layer (ScNet *net, const ScSamWeights *weights, const char *prefix, const char *name)
{
  g_auto (ScSamHostLayer) layer = sc_sam_host_layer_read (weights, prefix, name);

  return sc_sam_upload_layer (net, &layer);
}
