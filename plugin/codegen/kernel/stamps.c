/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Track last values through the PHIs of a loop.  */

#include "codegen/kernel/stamps.h"
#include "codegen/kernel/combine.h"

struct tracker
{
  const struct carried_value *scalar;
  struct memo by_name;
  tree now;
};

struct stamps
{
  LIST (struct tracker) trackers;
  struct memo best_keys; /* By the edge on which they win.  */
};

tree
stamps_begin (struct kernel *kernel, const struct carried_value *scalar,
              int now)
{
  struct stamps *state = STATE (kernel, stamps);
  PUSH (state->trackers,
        (struct tracker){ .scalar = scalar, .now = emit_copy (num (now)) });
  return LAST (state->trackers).now;
}

tree *
stamp_of (struct kernel *kernel, int number, tree name)
{
  return &MEMO (kernel->stamps->trackers.at[number].by_name, name, 0);
}

int
stamps_count (struct kernel *kernel)
{
  return STATE (kernel, stamps)->trackers.count;
}

void
stamps_end (struct kernel *kernel, int count)
{
  STATE (kernel, stamps)->trackers.count = count;
}

void
stamps_set (struct kernel *kernel, int first, tree now)
{
  for (int number = first; number < stamps_count (kernel); number++)
    emit_assign (kernel->stamps->trackers.at[number].now, now);
}

void
stamps_advance (struct kernel *kernel)
{
  const struct stamps *state = STATE (kernel, stamps);
  FOR_EACH_AT (each, state->trackers)
    emit_add (each->now, 1);
}

tree
best_key (struct kernel *kernel, const struct carried_value *scalar)
{
  tree *best = &MEMO (STATE (kernel, stamps)->best_keys, scalar->winning, 0);
  AT_ENTRY (kernel);
  if (!*best)
    *best = emit_copy (zero_of (plain_type (type_of (scalar->key))));
  return *best;
}

void
stamps_follow (struct kernel *kernel, edge along)
{
  const struct stamps *state = STATE (kernel, stamps);
  FOR_EACH_AT (each, state->trackers)
    {
      /* An ordered loop has no use for a key.  */
      if (each->scalar->winning == along && !kernel->ordered)
        emit_assign (best_key (kernel, each->scalar),
                     value (kernel, each->scalar->key));
      move_list moves = { 0 };
      FOR_EACH (phi, edge_to (kernel->source, along)->phis)
        {
          tree target = MEMO (each->by_name, phi->name, 0);
          tree from = MEMO (each->by_name, phi_argument (phi, along), 0);
          if (target)
            PUSH (moves,
                  (struct move){ target, emit_copy (from ? from : each->now) });
        }
      emit_moves (&moves);
    }
}

/* A loop that is tested at its end gives the value up under another of its
   names.  */
void
stamps_combine (struct kernel *kernel, const struct carried_value *scalar,
                unsigned group)
{
  for (int outer = 0; outer < stamps_count (kernel); outer++)
    {
      tree latest = *stamp_of (kernel, outer, scalar->name);
      if (!latest)
        continue;
      struct partial part = partial_of (latest, REDUCE_MAX);
      combine (kernel, &part, group, 0);
      FOR_EACH (name, scalar->web)
        if (name != scalar->name && *stamp_of (kernel, outer, name))
          emit_assign (*stamp_of (kernel, outer, name), latest);
    }
}
