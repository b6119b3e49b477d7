/* Written from "An Experimental Comparison of Min-Cut/Max-Flow Algorithms for Energy Minimization
 * in Vision" (Boykov and Kolmogorov, 2004), with neighbours implied by the grid.
 *
 * A pixel's terminal is weak beside its edges, so plain augmenting would walk one long path again
 * and again. Here a long branch carries all that it can. The surplus waits at the branch's end, and
 * the root borrows what it lacks and then belongs to the other tree, as in a pseudoflow. */
#include "gpu/maxflow/forest.h"

#include "gpu/maxflow/edges.h"

#define VISITS_PER_SLICE 131072
#define NO_WAY_TO_ROOT INT32_MAX
#define LONG_BRANCH 16

/* Every augmentation without a loan lowers the total excess, so a limit on loans ends the solve. */
#define MOST_LOANS (1 << 24)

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
    .loans_left = MOST_LOANS,
    .orphans = g_array_new (FALSE, FALSE, sizeof (int32_t)),
  };
  sc_direction_steps (graph->width, forest->step);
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
  return sc_residual (forest->graph, pixel, pixel + forest->step[direction], direction);
}

/* Returns whether the edge is now full. */
SC_INLINE gboolean
push (ScForest *forest, int32_t pixel, int direction, int32_t amount)
{
  int32_t neighbour = pixel + forest->step[direction];

  sc_add_flow (forest->graph, pixel, neighbour, direction, amount);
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

/* One tree's half of an augmenting path. */
typedef struct
{
  int32_t root, length, narrowest;
  int32_t supply; /* what the root has to give, or can take */
} Branch;

SC_INLINE Branch
follow_branch (const ScForest *forest, int32_t pixel, int tree)
{
  Branch branch = { .narrowest = INT32_MAX };

  for (int up; (up = forest->nodes[pixel].parent) != SC_PARENT_TERMINAL;
       pixel += forest->step[up], branch.length++)
    branch.narrowest = sc_min (branch.narrowest,
                               tree == SC_TREE_OBJECT
                                   ? residual (forest, pixel + forest->step[up], sc_opposite (up))
                                   : residual (forest, pixel, up));
  branch.root = pixel;
  branch.supply = tree == SC_TREE_OBJECT ? forest->excess[pixel] : -forest->excess[pixel];
  return branch;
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

/* Walks to the root, and leaves the depths found on the way for the next orphan. */
static int32_t
true_depth (ScForest *forest, int32_t start)
{
  ScForestNode *node = &forest->nodes[start];
  int32_t depth = 0;

  for (; node->checked != forest->time; node += forest->step[node->parent], depth++)
    {
      forest->visits++;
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
      int direction = sc_pop_direction (&directions);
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
      int direction = sc_pop_direction (&directions);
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
make_root (ScForest *forest, int32_t pixel)
{
  ScForestNode *node = &forest->nodes[pixel];

  node->tree = forest->excess[pixel] > 0 ? SC_TREE_OBJECT : SC_TREE_BACKGROUND;
  node->parent = SC_PARENT_TERMINAL;
  node->checked = forest->time;
  node->depth = 0;
  sc_forest_activate (forest, pixel);
}

/* A root that holds a surplus or a debt already does not borrow, or flow would slosh to and fro. */
static gboolean
may_borrow (const ScForest *forest, int32_t root)
{
  int32_t terminal = forest->graph->terminal[root], excess = forest->excess[root];

  return forest->loans_left > 0 && (terminal > 0) == (excess > 0) && ABS (excess) <= ABS (terminal);
}

SC_INLINE void
carry (ScForest *forest, int32_t pixel, int tree, Branch branch, int32_t needed)
{
  int32_t load = branch.length < LONG_BRANCH        ? needed
                 : may_borrow (forest, branch.root) ? branch.narrowest
                                                    : sc_min (branch.narrowest, branch.supply);

  push_to_root (forest, pixel, tree, load);
  if (load > needed)
    {
      forest->excess[pixel] = tree == SC_TREE_OBJECT ? load - needed : needed - load;
      make_root (forest, pixel);
    }
  if (load > branch.supply)
    {
      forest->loans_left--;
      leave_tree (forest, branch.root);
      make_root (forest, branch.root);
    }
}

/* `pixel` is in the object's tree and its neighbour in the background's. */
static void
augment (ScForest *forest, int32_t pixel, int direction)
{
  int32_t neighbour = pixel + forest->step[direction];
  Branch from = follow_branch (forest, pixel, SC_TREE_OBJECT),
         to = follow_branch (forest, neighbour, SC_TREE_BACKGROUND);
  int32_t amount =
      sc_min (residual (forest, pixel, direction),
              sc_min (sc_min (from.narrowest, from.supply), sc_min (to.narrowest, to.supply)));

  forest->visits += from.length + to.length;
  push (forest, pixel, direction, amount);
  carry (forest, pixel, SC_TREE_OBJECT, from, amount);
  carry (forest, neighbour, SC_TREE_BACKGROUND, to, amount);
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
        {
          int32_t pixel = g_array_index (orphans, int32_t, i);

          /* A surplus may have made it a root since. */
          if (forest->nodes[pixel].parent == SC_PARENT_LOST && !find_parent (forest, pixel))
            leave_tree (forest, pixel);
        }
      forest->visits += orphans->len - cut_off;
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
      int direction = sc_pop_direction (&directions);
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
  for (forest->visits = 0;
       forest->visits < VISITS_PER_SLICE && forest->first_active != SC_NOT_QUEUED; forest->visits++)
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
    }
  return forest->first_active != SC_NOT_QUEUED;
}
