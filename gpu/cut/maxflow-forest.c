/* Written from "An Experimental Comparison of Min-Cut/Max-Flow Algorithms for Energy Minimization
 * in Vision" (Boykov and Kolmogorov, 2004), with neighbours implied by the grid. */
#include "gpu/cut/maxflow-forest.h"

#define GROWTH_STEPS_PER_SLICE 32768
#define GROWTH_STEPS_PER_AUGMENTATION 64
#define NO_WAY_TO_ROOT INT32_MAX

void
sc_forest_init (ScForest *forest, const ScMaxflowJob *graph, ScForestNode *nodes, int32_t *excess,
                uint32_t time)
{
  *forest = (ScForest){
    .graph = graph,
    .nodes = nodes,
    .excess = excess,
    .first_active = SC_NOT_QUEUED,
    .time = time,
    .orphans = g_array_new (FALSE, FALSE, sizeof (int32_t)),
  };
  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    forest->step[direction] =
        sc_direction_y (direction) * graph->width + sc_direction_x (direction);
}

void
sc_forest_clear (ScForest *forest)
{
  g_array_unref (forest->orphans);
}

void
sc_forest_activate (ScForest *forest, int32_t pixel)
{
  if (forest->nodes[pixel].next_active != SC_NOT_QUEUED)
    return;

  if (forest->first_active == SC_NOT_QUEUED)
    forest->first_active = pixel;
  else
    forest->nodes[forest->last_active].next_active = pixel;
  forest->nodes[pixel].next_active = forest->last_active = pixel;
}

static void
drop_first_active (ScForest *forest)
{
  int32_t pixel = forest->first_active;
  int32_t next = forest->nodes[pixel].next_active;

  forest->first_active = next == pixel ? SC_NOT_QUEUED : next;
  forest->nodes[pixel].next_active = SC_NOT_QUEUED;
}

/* Removes the lowest direction from a set and returns it. */
SC_INLINE int
pop_direction (unsigned *directions)
{
  int direction = __builtin_ctz (*directions);

  *directions &= *directions - 1;
  return direction;
}

/* Whether `parent` can have as its child the node in `direction`. Flow runs away from the roots of
 * the object's tree and towards those of the background's. */
SC_INLINE gboolean
can_link (int tree, const ScForestNode *parent, const ScForestNode *child, int direction)
{
  return (tree == SC_TREE_OBJECT ? parent->open >> direction
                                 : child->open >> sc_opposite (direction))
         & 1;
}

SC_INLINE int32_t
residual (const ScForest *forest, int32_t pixel, int direction)
{
  gboolean stored = direction < SC_STORED_EDGES;
  int32_t owner = stored ? pixel : pixel + forest->step[direction];
  int32_t flow = forest->graph->flow[owner].to[direction % SC_STORED_EDGES];

  return forest->graph->capacity[owner].to[direction % SC_STORED_EDGES] + (stored ? -flow : flow);
}

/* Returns whether the edge is now full. */
SC_INLINE gboolean
push (ScForest *forest, int32_t pixel, int direction, int32_t amount)
{
  gboolean stored = direction < SC_STORED_EDGES;
  int32_t neighbour = pixel + forest->step[direction];

  forest->graph->flow[stored ? pixel : neighbour].to[direction % SC_STORED_EDGES] +=
      stored ? amount : -amount;
  forest->nodes[neighbour].open |= 1u << sc_opposite (direction);
  if (residual (forest, pixel, direction) > 0)
    return FALSE;
  forest->nodes[pixel].open &= ~(1u << direction);
  return TRUE;
}

static void
make_orphan (ScForest *forest, int32_t pixel)
{
  forest->nodes[pixel].parent = SC_PARENT_LOST;
  g_array_append_val (forest->orphans, pixel);
}

SC_INLINE int32_t
narrowest_to_root (const ScForest *forest, int32_t pixel, int tree, int32_t limit)
{
  for (int up; (up = forest->nodes[pixel].parent) != SC_PARENT_TERMINAL; pixel += forest->step[up])
    limit = sc_min (limit, tree == SC_TREE_OBJECT
                               ? residual (forest, pixel + forest->step[up], sc_opposite (up))
                               : residual (forest, pixel, up));
  return sc_min (limit, tree == SC_TREE_OBJECT ? forest->excess[pixel] : -forest->excess[pixel]);
}

SC_INLINE void
push_to_root (ScForest *forest, int32_t pixel, int tree, int32_t amount)
{
  for (int up; (up = forest->nodes[pixel].parent) != SC_PARENT_TERMINAL; pixel += forest->step[up])
    if (tree == SC_TREE_OBJECT ? push (forest, pixel + forest->step[up], sc_opposite (up), amount)
                               : push (forest, pixel, up, amount))
      make_orphan (forest, pixel);

  forest->excess[pixel] += tree == SC_TREE_OBJECT ? -amount : amount;
  if (forest->excess[pixel] == 0)
    make_orphan (forest, pixel);
}

/* `pixel` is in the object's tree and its neighbour in the background's. */
static void
augment (ScForest *forest, int32_t pixel, int direction)
{
  int32_t neighbour = pixel + forest->step[direction];
  int32_t amount = residual (forest, pixel, direction);

  amount = narrowest_to_root (forest, pixel, SC_TREE_OBJECT, amount);
  amount = narrowest_to_root (forest, neighbour, SC_TREE_BACKGROUND, amount);
  push (forest, pixel, direction, amount);
  push_to_root (forest, pixel, SC_TREE_OBJECT, amount);
  push_to_root (forest, neighbour, SC_TREE_BACKGROUND, amount);
}

/* Walks to the root, and leaves the depths found on the way for the next orphan. */
static int32_t
true_depth (ScForest *forest, int32_t start)
{
  ScForestNode *node = &forest->nodes[start];
  int32_t depth = 0;

  for (; node->checked != forest->time; node += forest->step[node->parent], depth++)
    {
      if (node->parent == SC_PARENT_LOST)
        return NO_WAY_TO_ROOT;
      if (node->parent == SC_PARENT_TERMINAL)
        {
          node->checked = forest->time;
          node->depth = 0;
          break;
        }
    }
  depth += node->depth;

  int32_t remaining = depth;
  for (node = &forest->nodes[start]; node->checked != forest->time;
       node += forest->step[node->parent])
    {
      node->checked = forest->time;
      node->depth = remaining--;
    }
  return depth;
}

static gboolean
find_parent (ScForest *forest, int32_t pixel)
{
  ScForestNode *node = &forest->nodes[pixel];
  int32_t best_depth = NO_WAY_TO_ROOT;
  int best = SC_PARENT_LOST;

  for (unsigned directions = node->within; directions != 0;)
    {
      int direction = pop_direction (&directions);
      const ScForestNode *other = node + forest->step[direction];
      if (other->tree != node->tree || !can_link (node->tree, other, node, sc_opposite (direction)))
        continue;

      int32_t depth = true_depth (forest, pixel + forest->step[direction]);
      if (depth < best_depth)
        {
          best_depth = depth;
          best = direction;
        }
    }
  if (best == SC_PARENT_LOST)
    return FALSE;

  node->parent = best;
  node->depth = best_depth + 1;
  node->checked = forest->time;
  return TRUE;
}

static void
leave_tree (ScForest *forest, int32_t pixel)
{
  ScForestNode *node = &forest->nodes[pixel];

  for (unsigned directions = node->within; directions != 0;)
    {
      int direction = pop_direction (&directions);
      int32_t neighbour = pixel + forest->step[direction];
      const ScForestNode *other = &forest->nodes[neighbour];
      if (other->tree != node->tree)
        continue;

      if (can_link (node->tree, other, node, sc_opposite (direction)))
        sc_forest_activate (forest, neighbour);
      if (other->parent == sc_opposite (direction))
        make_orphan (forest, neighbour);
    }
  node->tree = SC_TREE_NONE;
}

static void
adopt_orphans (ScForest *forest)
{
  GArray *orphans = forest->orphans;
  guint cut_off = orphans->len;

  /* Those nearest the roots first, each with its descendants, since the rest hang on them. */
  while (cut_off > 0)
    {
      for (guint i = --cut_off; i < orphans->len; i++)
        if (!find_parent (forest, g_array_index (orphans, int32_t, i)))
          leave_tree (forest, g_array_index (orphans, int32_t, i));
      g_array_set_size (orphans, cut_off);
    }
}

/* Claims the free neighbours. Returns the direction in which the other tree was met, or -1. */
static int
grow (ScForest *forest, int32_t pixel)
{
  const ScForestNode *node = &forest->nodes[pixel];

  for (unsigned directions = node->tree == SC_TREE_NONE ? 0 : node->within; directions != 0;)
    {
      int direction = pop_direction (&directions);
      ScForestNode *other = &forest->nodes[pixel + forest->step[direction]];
      if (!can_link (node->tree, node, other, direction))
        continue;

      if (other->tree == SC_TREE_NONE)
        sc_forest_activate (forest, pixel + forest->step[direction]);
      else if (other->tree != node->tree)
        return direction;
      else if (other->checked > node->checked || other->depth <= node->depth + 1)
        continue;

      other->tree = node->tree;
      other->parent = sc_opposite (direction);
      other->checked = node->checked;
      other->depth = node->depth + 1;
    }
  return -1;
}

gboolean
sc_forest_advance (ScForest *forest)
{
  for (int work = 0; work < GROWTH_STEPS_PER_SLICE && forest->first_active != SC_NOT_QUEUED; work++)
    {
      int32_t pixel = forest->first_active;
      int direction = grow (forest, pixel);
      if (direction < 0)
        {
          drop_first_active (forest);
          continue;
        }

      forest->time++;
      if (forest->nodes[pixel].tree == SC_TREE_OBJECT)
        augment (forest, pixel, direction);
      else
        augment (forest, pixel + forest->step[direction], sc_opposite (direction));
      adopt_orphans (forest);
      work += GROWTH_STEPS_PER_AUGMENTATION;
    }
  return forest->first_active != SC_NOT_QUEUED;
}
