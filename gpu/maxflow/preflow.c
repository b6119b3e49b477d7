/* Goldberg and Tarjan's push-relabel ("A New Approach to the Maximum-Flow Problem", 1988), first in
 * first out, with frequent global relabels. As on the GPU, the solve ends when such a relabel finds
 * no excess that can reach the background. */
#include "gpu/maxflow/preflow.h"

#include "gpu/core/buffer.h"
#include "gpu/core/cpu.h"
#include "gpu/maxflow/edges.h"
#include "gpu/maxflow/maxflow-math.h"

/* A drain is a pixel that can still send flow to the background. A pixel's height is at most the
 * length of its shortest way to one, or DEAD. */
#define DEAD INT32_MAX

/* A global relabel is due after one local relabel for this many of the pixels that it reached. */
#define PIXELS_PER_RELABEL 8

#define PIXELS_PER_SLICE 65536

/* A front touches a new row at every step, so memory is asked for this many pixels ahead. */
#define LOOK_AHEAD 8

typedef struct
{
  int32_t height, excess;
  uint8_t open;    /* the directions that can carry more flow */
  uint8_t inbound; /* those from which more can come */
} Node;

typedef struct
{
  const ScMaxflowJob *graph;
  const ScWatch *watch;
  Node *nodes;
  int step[SC_DIRECTIONS];

  /* A ring with a slot for every pixel. */
  int32_t *queue;
  int32_t pixels, first, length;
} Preflow;

static void
read_graph_rows (const void *data, int first, int end)
{
  const Preflow *preflow = data;
  const ScMaxflowJob *graph = preflow->graph;

  for (int y = first; y < end; y++)
    for (int x = 0; x < graph->width; x++)
      {
        int32_t pixel = y * graph->width + x;
        int32_t residuals[SC_DIRECTIONS];
        int32_t excess = graph->terminal[pixel] - sc_read_residuals (graph, x, y, residuals);
        Node node = { .excess = excess, .open = sc_open_directions (residuals) };

        for (int direction = 0; direction < SC_DIRECTIONS; direction++)
          if (sc_inside (x + sc_direction_x (direction), y + sc_direction_y (direction),
                         graph->width, graph->height)
              && sc_residual (graph, pixel + preflow->step[direction], pixel,
                              sc_opposite (direction))
                     > 0)
            node.inbound |= 1u << direction;
        preflow->nodes[pixel] = node;
      }
}

SC_INLINE int32_t *
queue_slot (const Preflow *preflow, int32_t place)
{
  int32_t slot = preflow->first + place;

  return &preflow->queue[slot < preflow->pixels ? slot : slot - preflow->pixels];
}

SC_INLINE int32_t
dequeue (Preflow *preflow)
{
  int32_t pixel = preflow->queue[preflow->first];

  preflow->first = preflow->first + 1 < preflow->pixels ? preflow->first + 1 : 0;
  preflow->length--;
  return pixel;
}

SC_INLINE void
prefetch_nodes (const Preflow *preflow, int32_t pixel)
{
  int width = preflow->graph->width;

  __builtin_prefetch (&preflow->nodes[sc_max (pixel - width, 0)]);
  __builtin_prefetch (&preflow->nodes[pixel]);
  __builtin_prefetch (&preflow->nodes[sc_min (pixel + width, preflow->pixels - 1)]);
}

/* The row above stores the edges that lead up. */
SC_INLINE void
prefetch_edges (const ScMaxflowJob *graph, int32_t pixel)
{
  int32_t above = sc_max (pixel - graph->width, 0);

  __builtin_prefetch (&graph->capacity[above]);
  __builtin_prefetch (&graph->flow[above]);
  __builtin_prefetch (&graph->capacity[pixel]);
  __builtin_prefetch (&graph->flow[pixel]);
}

/* Searches breadth first from the drains, and leaves all that it reaches in the queue. */
static gboolean
find_exact_heights (Preflow *preflow)
{
  Node *nodes = preflow->nodes;
  int32_t *queue = preflow->queue;
  int32_t reached = 0;

  for (int32_t pixel = 0; pixel < preflow->pixels; pixel++)
    {
      nodes[pixel].height = nodes[pixel].excess < 0 ? 0 : DEAD;
      if (nodes[pixel].excess < 0)
        queue[reached++] = pixel;
    }

  for (int32_t next = 0; next < reached; next++)
    {
      int32_t pixel = queue[next], height = nodes[pixel].height + 1;

      if (next % PIXELS_PER_SLICE == 0 && !sc_watch_proceed (preflow->watch, -1))
        return FALSE;
      prefetch_nodes (preflow, queue[sc_min (next + LOOK_AHEAD, reached - 1)]);
      for (unsigned directions = nodes[pixel].inbound; directions != 0;)
        {
          int32_t neighbour = pixel + preflow->step[sc_pop_direction (&directions)];

          if (nodes[neighbour].height == DEAD)
            {
              nodes[neighbour].height = height;
              queue[reached++] = neighbour;
            }
        }
    }
  preflow->first = 0;
  preflow->length = reached;
  return TRUE;
}

/* Keeps the pixels with excess, and puts the highest first, so that their flow gathers the rest. */
static void
keep_active (Preflow *preflow)
{
  int32_t *queue = preflow->queue;
  int32_t kept = 0;

  for (int32_t i = 0; i < preflow->length; i++)
    if (preflow->nodes[queue[i]].excess > 0)
      queue[kept++] = queue[i];
  for (int32_t low = 0, high = kept - 1; low < high; low++, high--)
    {
      int32_t pixel = queue[low];

      queue[low] = queue[high];
      queue[high] = pixel;
    }
  preflow->length = kept;
}

SC_INLINE void
push (Preflow *preflow, int32_t pixel, int direction)
{
  int32_t neighbour = pixel + preflow->step[direction];
  Node *from = &preflow->nodes[pixel], *to = &preflow->nodes[neighbour];
  int32_t room = sc_residual (preflow->graph, pixel, neighbour, direction);
  int32_t amount = sc_min (room, from->excess);

  sc_add_flow (preflow->graph, pixel, neighbour, direction, amount);
  from->inbound |= 1u << direction;
  to->open |= 1u << sc_opposite (direction);
  if (amount == room)
    {
      from->open &= ~(1u << direction);
      to->inbound &= ~(1u << sc_opposite (direction));
    }
  if (to->excess <= 0 && to->excess + amount > 0)
    *queue_slot (preflow, preflow->length++) = neighbour;
  from->excess -= amount;
  to->excess += amount;
}

/* Moves all of a pixel's excess downhill, if it has a way. Returns how often it had to rise. */
SC_INLINE int
discharge (Preflow *preflow, int32_t pixel)
{
  Node *node = &preflow->nodes[pixel];

  for (int relabels = 0;; relabels++)
    {
      int32_t lowest = DEAD;

      for (unsigned directions = node->open; directions != 0;)
        {
          int direction = sc_pop_direction (&directions);
          int32_t height = node[preflow->step[direction]].height;

          if (height >= node->height)
            lowest = sc_min (lowest, height);
          else
            push (preflow, pixel, direction);
          if (node->excess == 0)
            return relabels;
        }
      node->height = lowest < preflow->pixels ? lowest + 1 : DEAD;
      if (node->height == DEAD)
        return relabels;
    }
}

static gboolean
discharge_until_relabel (Preflow *preflow, int32_t relabels_left)
{
  for (unsigned done = 1; preflow->length > 0 && relabels_left >= 0; done++)
    {
      if (done % PIXELS_PER_SLICE == 0 && !sc_watch_proceed (preflow->watch, -1))
        return FALSE;

      int32_t coming = *queue_slot (preflow, sc_min (LOOK_AHEAD, preflow->length - 1));

      prefetch_nodes (preflow, coming);
      prefetch_edges (preflow->graph, coming);
      relabels_left -= discharge (preflow, dequeue (preflow));
    }
  return TRUE;
}

static int64_t
read_cut (const Preflow *preflow)
{
  const ScMaxflowJob *graph = preflow->graph;
  int64_t value = 0;

  for (int32_t pixel = 0; pixel < preflow->pixels; pixel++)
    {
      graph->mask[pixel] = preflow->nodes[pixel].height == DEAD ? 255 : 0;
      value += sc_flow_value_share (graph->terminal[pixel], preflow->nodes[pixel].excess);
    }
  return value;
}

ScSolveStatus
sc_preflow_solve (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch, int64_t *value)
{
  g_autoptr (ScBuffer) nodes =
      sc_buffer_new (device, job->width, job->height, 1, SC_ELEMENT (Node));
  g_autoptr (ScBuffer) queue =
      sc_buffer_new (device, job->width, job->height, 1, SC_ELEMENT (int32_t));
  Preflow preflow = { job, watch, nodes->data, .queue = queue->data,
                      .pixels = job->width * job->height };

  if (sc_device_failed (device))
    return SC_SOLVE_STOPPED;
  sc_direction_steps (job->width, preflow.step);
  sc_cpu_run_rows (device, job->width, job->height, read_graph_rows, &preflow);
  while (find_exact_heights (&preflow))
    {
      int32_t relabels = preflow.length / PIXELS_PER_RELABEL;

      keep_active (&preflow);
      if (preflow.length == 0)
        {
          *value = read_cut (&preflow);
          return SC_SOLVE_DONE;
        }
      if (!discharge_until_relabel (&preflow, relabels))
        break;
    }
  return SC_SOLVE_STOPPED;
}
