/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The data clauses: reference counts, and the copies that they bring about.

   A directive's items first become a flat list of pieces, one for each range of
   host memory; an array of pointers gives one more for each row.  */

#include "data/clauses.h"
#include "data/attach.h"
#include "data/captures.h"
#include "support/checked.h"
#include "data/section.h"
#include "device/trace.h"
#include "data/transfer.h"
#include "support/message.h"

#include <stdlib.h>
#include <string.h>

enum
{
  INLINE_PIECES = 24,
  MOVES = ACCPLUG_ITEM_TO_DEVICE | ACCPLUG_ITEM_TO_HOST,
  NEVER_CREATES
  = ACCPLUG_ITEM_MUST_BE_PRESENT | ACCPLUG_ITEM_NO_CREATE | ACCPLUG_ITEM_UNSIZED
};

struct piece
{
  struct accplug_item *item;
  const struct accplug_item_info *info;
  uint64_t flags;
  char *base;
  struct range host;    /* May be empty.  */
  struct range pointer; /* The place that holds BASE; may be empty.  */
  bool is_row;
  bool holds_rows;
  bool rows_changed; /* Some of its pointers were attached or detached.  */
  size_t parent;     /* For a row, the index of the piece that points to it.  */
  struct mapping *mapping;
};

struct pieces
{
  struct piece *list;
  size_t count, capacity;
  struct piece first[INLINE_PIECES];
};

static void
add_piece (struct pieces *pieces, struct piece piece)
{
  if (pieces->count == pieces->capacity)
    {
      struct piece *old = pieces->list;
      pieces->capacity *= 4;
      pieces->list = checked_malloc (pieces->capacity * sizeof *old);
      memcpy (pieces->list, old, pieces->count * sizeof *old);
      if (old != pieces->first)
        free (old);
    }
  pieces->list[pieces->count++] = piece;
}

/* Add the rows of LEVEL, behind the pointers that the last piece holds.  */
static void
add_rows (struct pieces *pieces, uint64_t level)
{
  size_t parent = pieces->count - 1;
  struct piece row = pieces->list[parent];
  const int64_t *extent = row.item->extents + 2 * level;
  char **pointers = (char **)row.host.start;
  size_t count = extent[1] > 0 ? row.host.bytes / sizeof *pointers : 0;
  pieces->list[parent].holds_rows = true;
  pieces->list[parent].flags &= ~(uint64_t)(MOVES | ACCPLUG_ITEM_ZERO);
  row.is_row = true;
  row.parent = parent;
  for (size_t index = 0; index < count; index++)
    if (pointers[index])
      {
        row.base = pointers[index];
        row.host = range_of (row.base + extent[0], extent[1]);
        row.pointer = range_of (&pointers[index], sizeof *pointers);
        add_piece (pieces, row);
        if (level + 1 < row.info->depth)
          add_rows (pieces, level + 1);
      }
}

static void
list_pieces (struct pieces *pieces, const struct accplug_directive *directive,
             struct accplug_item *items)
{
  pieces->list = pieces->first;
  pieces->count = 0;
  pieces->capacity = INLINE_PIECES;
  for (uint64_t index = 0; index < directive->count; index++)
    {
      struct accplug_item *item = &items[index];
      const struct accplug_item_info *info = &directive->infos[index];
      struct piece piece = { .item = item, .info = info, .flags = info->flags };
      if (!(info->flags & ACCPLUG_ITEM_POINTER_ONLY))
        {
          piece.base = item->base;
          if (item->address && item->bytes > 0)
            piece.host = range_of (item->address, item->bytes);
        }
      if (item->pointer)
        piece.pointer
            = range_of (item->pointer, info->pointer_bytes ? info->pointer_bytes
                                                           : sizeof (void *));
      add_piece (pieces, piece);
      if (info->depth && piece.host.bytes)
        add_rows (pieces, 0);
    }
}

static void
free_pieces (struct pieces *pieces)
{
  if (pieces->list != pieces->first)
    free (pieces->list);
}

/* Let a pointer that is named bare stand for its target.  */
static void
follow_bare_pointer (struct piece *piece)
{
  piece->pointer = piece->host;
  memcpy (&piece->base, piece->pointer.start, sizeof piece->base);
  piece->host = range_of (piece->base, piece->base != NULL);
  piece->flags |= ACCPLUG_ITEM_UNSIZED;
}

static bool
is_bare_pointer (const struct piece *piece)
{
  return (piece->flags & ACCPLUG_ITEM_BARE_POINTER) && piece->host.bytes;
}

/* Find PIECE's mapping, and with it the size of a piece that has none.  */
static void
find_piece (struct action *action, struct piece *piece)
{
  if (!piece->host.bytes)
    return;
  if (!(piece->flags & ACCPLUG_ITEM_UNSIZED))
    {
      /* The mapping that a no_create clause meets is the one it means.  */
      piece->mapping
          = piece->flags & ACCPLUG_ITEM_NO_CREATE
                ? range_map_first (present_ranges (action->device), piece->host)
                : present_find_whole (action, piece->info->name, piece->host);
      return;
    }
  piece->mapping = present_find_base (action->device, piece->host.start);
  if (!piece->mapping)
    return;
  struct range whole = piece->mapping->host;
  piece->host = range_holds (whole, piece->host)
                    ? range_between (piece->host.start, range_end (whole))
                    : whole;
}

/* The same, where a bare pointer that is absent stands for its target.  */
static void
find_piece_or_target (struct action *action, struct piece *piece)
{
  find_piece (action, piece);
  if (!piece->mapping && is_bare_pointer (piece))
    {
      follow_bare_pointer (piece);
      find_piece (action, piece);
    }
}

/* Whether PIECE moves on entry, where its copy IS_NEW or not.  */
static bool
copies_in (const struct piece *piece, bool is_new)
{
  return (piece->flags & ACCPLUG_ITEM_TO_DEVICE)
         && (is_new || (piece->flags & ACCPLUG_ITEM_ALWAYS_IN));
}

/* The same on exit, where this use of its copy IS_LAST or not.  */
static bool
copies_out (const struct piece *piece, bool is_last)
{
  return (piece->flags & ACCPLUG_ITEM_TO_HOST) && piece->host.bytes
         && (is_last || (piece->flags & ACCPLUG_ITEM_ALWAYS_OUT));
}

static uint64_t
strided_rank (const struct piece *piece)
{
  return piece->info->depth || (piece->flags & ACCPLUG_ITEM_UNSIZED)
             ? 0
             : piece->info->rank;
}

static void
transfer_piece (struct action *action, const struct piece *piece,
                bool to_device)
{
  section_transfer (action, piece->info->name, piece->mapping, piece->host,
                    strided_rank (piece), piece->item->extents, to_device);
}

/* Aliased arguments make one directive name ranges that overlap: those share
   one mapping.  */
static struct range
range_to_create (const struct pieces *pieces, const struct piece *piece)
{
  struct range range = piece->host;
  for (bool grew = !piece->is_row; grew;)
    {
      grew = false;
      for (const struct piece *other = piece + 1;
           other < pieces->list + pieces->count; other++)
        if (!(other->flags & NEVER_CREATES) && range_meets (range, other->host)
            && !range_holds (range, other->host))
          {
            range = range_hull (range, other->host);
            grew = true;
          }
    }
  return range;
}

static bool
is_device_memory (struct action *action, const struct piece *piece)
{
  return device_owns (action->device, piece->host.start);
}

static void
map_piece (struct action *action, const struct pieces *pieces,
           struct piece *piece)
{
  const char *name = piece->info->name;
  if (piece->flags & ACCPLUG_ITEM_MUST_BE_PRESENT)
    find_piece_or_target (action, piece);
  else
    find_piece (action, piece);
  if (piece->mapping || !piece->host.bytes
      || (piece->flags & ACCPLUG_ITEM_NO_CREATE)
      || is_device_memory (action, piece))
    return;
  if (piece->flags & ACCPLUG_ITEM_MUST_BE_PRESENT)
    fail_absent (action, name, piece->host, "is in a present clause",
                 "put it there first with enter data, or use copyin here");
  if (piece->flags & ACCPLUG_ITEM_UNSIZED)
    fail_absent (action, name, piece->host, "has no known size",
                 "give its bounds in the clause");
  struct range range = range_to_create (pieces, piece);
  if (range.bytes != piece->host.bytes)
    present_find_whole (action, name, range);
  /* Memory that nothing is copied to or from can be used at once, on any
     queue.  */
  struct action creating = *action;
  if (!(piece->flags & (MOVES | ACCPLUG_ITEM_ZERO)))
    creating.queue = action->device->sync_queue;
  piece->mapping = mapping_create (&creating, name, range, NULL);
  queue_follow_sync (action->queue);
  piece->mapping->element_bytes = piece->info->element_bytes;
  piece->mapping->element_kind
      = piece->holds_rows ? 0 : piece->info->element_kind;
  piece->mapping->is_new = true;
}

/* Rows are attached or detached first, and their pointers then go together.  */
static void
upload_row_pointers (struct action *action, struct pieces *pieces)
{
  for (struct piece *piece = pieces->list; piece < pieces->list + pieces->count;
       piece++)
    if (piece->holds_rows && piece->mapping
        && !mapping_is_unused (piece->mapping)
        && (piece->rows_changed || piece->mapping->is_new))
      mapping_upload (action, piece->info->name, piece->mapping,
                      range_intersection (piece->host, piece->mapping->host));
}

static void
attach_piece (struct action *action, struct pieces *pieces, struct piece *piece)
{
  struct piece *parent = &pieces->list[piece->parent];
  if (!piece->pointer.bytes
      || (piece->host.bytes && !piece->mapping
          && !device_shares (action->device, piece->host.start)))
    return;
  if (!piece->is_row)
    attach_pointer (action, piece->pointer, piece->mapping);
  else if (parent->mapping
           && range_holds (parent->mapping->host, piece->pointer))
    parent->rows_changed |= attach_record (action, parent->mapping,
                                           piece->pointer, piece->mapping);
}

void
clauses_enter (struct action *action, const struct accplug_directive *directive,
               struct accplug_item *items, bool structured)
{
  struct span span = { .event = acc_ev_enter_data_start };
  trace_begin (action, &span);
  struct pieces pieces;
  list_pieces (&pieces, directive, items);
  struct piece *end = pieces.list + pieces.count;
  for (struct piece *piece = pieces.list; piece < end; piece++)
    {
      map_piece (action, &pieces, piece);
      struct mapping *mapping = piece->mapping;
      /* The end of a construct finds the mapping again by this address.  */
      if (!piece->is_row)
        piece->item->state[1] = mapping ? (uintptr_t)mapping->host.start : 0;
      if (!mapping)
        continue;
      if (piece->flags & NEVER_CREATES)
        mapping_note_use (mapping);
      mapping->is_new |= mapping_is_unclaimed (mapping);
      ++*(structured ? &mapping->structured : &mapping->dynamic);
      mapping_set_base (action->device, mapping, piece->base);
      if (mapping->is_new && (piece->flags & ACCPLUG_ITEM_ZERO)
          && !(piece->flags & ACCPLUG_ITEM_TO_DEVICE))
        mapping_zero (action, mapping, piece->host);
    }
  for (struct piece *piece = pieces.list; piece < end; piece++)
    if (piece->mapping && copies_in (piece, piece->mapping->is_new))
      transfer_piece (action, piece, true);
  for (struct piece *piece = pieces.list; piece < end; piece++)
    attach_piece (action, &pieces, piece);
  upload_row_pointers (action, &pieces);
  for (struct piece *piece = pieces.list; piece < end; piece++)
    if (piece->mapping)
      {
        struct mapping *mapping = piece->mapping;
        if (mapping->is_new || mapping->owner == piece->item)
          mapping->owner = mapping->is_new && mapping->structured == 1
                                   && !(piece->flags & ACCPLUG_ITEM_TO_HOST)
                               ? piece->item
                               : NULL;
        mapping->is_new = false;
      }
  free_pieces (&pieces);
  trace_end (action, &span);
}

static void
find_leaving_piece (struct action *action, struct piece *piece, bool structured)
{
  if (structured && !piece->is_row)
    {
      char *start = (char *)piece->item->state[1];
      if (start)
        piece->mapping = present_find (action->device, range_of (start, 1));
      if (start && !piece->mapping && action->device->was_reset
          && (piece->flags & ACCPLUG_ITEM_TO_HOST))
        fatal_error (acc_error_not_present, action->site,
                     "'%s' cannot be copied out, since the program reset %s\n"
                     "  reset it after this construct ends",
                     piece->info->name, action->device->label);
      if (piece->mapping && is_bare_pointer (piece)
          && !range_meets (piece->mapping->host, piece->host))
        follow_bare_pointer (piece);
      else if (piece->mapping && !(piece->flags & ACCPLUG_ITEM_UNSIZED))
        piece->host = range_intersection (piece->host, piece->mapping->host);
      else if (piece->mapping)
        piece->host = piece->mapping->host;
      return;
    }
  if (is_bare_pointer (piece))
    {
      struct piece target = *piece;
      follow_bare_pointer (&target);
      find_piece (action, &target);
      if (target.mapping)
        {
          *piece = target;
          return;
        }
    }
  find_piece (action, piece);
}

static void
detach_piece (struct action *action, struct pieces *pieces, struct piece *piece,
              bool finalize)
{
  struct piece *parent = &pieces->list[piece->parent];
  if (!piece->pointer.bytes)
    return;
  if (!piece->is_row)
    detach_pointer (action, piece->pointer.start, finalize);
  else if (parent->mapping)
    parent->rows_changed
        |= detach_record (parent->mapping, piece->pointer.start, finalize);
}

/* Programs that end a data construct with no wait expect its queued downloads
   to be over, since under other compilers those block the host.  */
static void
finish_downloads (struct action *action, const struct mapping *mapping)
{
  for (struct queue *queue
       = mapping_next_user (mapping, action->device->sync_queue);
       queue; queue = mapping_next_user (mapping, queue))
    if (transfer_is_pending (queue))
      queue_drain (queue);
}

void
clauses_exit (struct action *action, const struct accplug_directive *directive,
              struct accplug_item *items, bool structured)
{
  struct span span = { .event = acc_ev_exit_data_start };
  trace_begin (action, &span);
  bool finalize = directive->flags & ACCPLUG_DIRECTIVE_FINALIZE;
  struct pieces pieces;
  list_pieces (&pieces, directive, items);
  struct piece *end = pieces.list + pieces.count;
  for (struct piece *piece = pieces.list; piece < end; piece++)
    find_leaving_piece (action, piece, structured);
  for (struct piece *piece = pieces.list; piece < end; piece++)
    {
      if (piece->mapping || !piece->host.bytes || !structured)
        detach_piece (action, &pieces, piece, finalize);
      if (!piece->mapping)
        continue;
      size_t *count
          = structured ? &piece->mapping->structured : &piece->mapping->dynamic;
      *count = finalize || !*count ? 0 : *count - 1;
    }
  upload_row_pointers (action, &pieces);
  for (struct piece *piece = pieces.list; piece < end; piece++)
    if (piece->mapping
        && copies_out (piece, mapping_is_unclaimed (piece->mapping)))
      {
        mapping_follow_users (action, piece->mapping);
        transfer_piece (action, piece, false);
      }
  /* A mapping that has ended stays readable, with an empty range.  The last
     goes first, so that the same directive finds the same addresses next
     time.  */
  for (struct piece *piece = end; piece-- > pieces.list;)
    if (piece->mapping && piece->mapping->host.bytes
        && mapping_is_unused (piece->mapping))
      {
        if (queue_is_sync (action->queue))
          finish_downloads (action, piece->mapping);
        mapping_destroy (action, piece->mapping);
      }
  free_pieces (&pieces);
  trace_end (action, &span);
}

void
clauses_update (struct action *action,
                const struct accplug_directive *directive,
                struct accplug_item *items)
{
  struct span span = { .event = acc_ev_update_start };
  trace_begin (action, &span);
  struct pieces pieces;
  list_pieces (&pieces, directive, items);
  for (struct piece *piece = pieces.list; piece < pieces.list + pieces.count;
       piece++)
    {
      if (!(piece->flags & MOVES))
        continue;
      find_piece_or_target (action, piece);
      if (piece->mapping)
        {
          mapping_note_use (piece->mapping);
          /* A section, such as a halo, may be meant to move beside a kernel. */
          if (queue_is_sync (action->queue)
              && piece->host.bytes == piece->mapping->host.bytes)
            mapping_follow_users (action, piece->mapping);
          transfer_piece (action, piece, piece->flags & ACCPLUG_ITEM_TO_DEVICE);
        }
      /* Managed memory needs no copy, but the host may use it next.  */
      else if (device_shares (action->device, piece->host.start))
        action->must_wait = true;
      else if (piece->host.bytes
               && !(directive->flags & ACCPLUG_DIRECTIVE_IF_PRESENT))
        fail_absent (action, piece->info->name, piece->host, "is to be updated",
                     "put it there first with enter data, or add if_present");
    }
  free_pieces (&pieces);
  trace_end (action, &span);
}

static void
share_piece (const struct accplug_site *site, const struct piece *piece,
             enum clauses_step step)
{
  bool holds = (piece->flags & ACCPLUG_ITEM_CAPTURE) && !piece->holds_rows
               && !(piece->flags & ACCPLUG_ITEM_UNSIZED);
  bool is_zero = (piece->flags & ACCPLUG_ITEM_ZERO)
                 && !(piece->flags & ACCPLUG_ITEM_TO_DEVICE);
  if (holds && step == CLAUSES_ENTER)
    capture_hold (site, piece->info->name, piece->host, is_zero);
  bool is_last = holds && step == CLAUSES_EXIT && capture_is_last (piece->host);
  bool is_update = step == CLAUSES_UPDATE;
  bool to_copy = step != CLAUSES_EXIT && copies_in (piece, is_update);
  if (to_copy
      || (step != CLAUSES_ENTER && copies_out (piece, is_update || is_last)))
    capture_transfer (piece->host, strided_rank (piece), piece->item->extents,
                      to_copy);
  if (holds && step == CLAUSES_EXIT)
    capture_release (piece->host);
}

void
clauses_share (const struct accplug_directive *directive,
               struct accplug_item *items, enum clauses_step step)
{
  bool matters = captures_exist ();
  for (uint64_t index = 0; index < directive->count; index++)
    matters |= directive->infos[index].flags & ACCPLUG_ITEM_CAPTURE;
  if (!matters)
    return;
  struct pieces pieces;
  list_pieces (&pieces, directive, items);
  for (size_t index = 0; index < pieces.count; index++)
    if (pieces.list[index].host.bytes)
      share_piece (&directive->site, &pieces.list[index], step);
  free_pieces (&pieces);
}
