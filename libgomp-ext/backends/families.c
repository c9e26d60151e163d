/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Make a routine of a family, which calls whichever of its members a word
   names.

   In: the offers of the program and of its shared libraries.  Out: the callees,
   the constraints and the image that a compiler would have given it.  */

#include "backends/families.h"
#include "common/abi-calls.h"
#include "common/abi-overrides.h"
#include "common/ptx-text/module.h"
#include "support/checked.h"
#include "support/message.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct offer_list
{
  const struct accplug_offer **items;
  size_t count;
};

struct name_list
{
  char **items;
  size_t count;
};

/* The image of a family that no GPU can reach.  */
static struct accplug_image no_image;

static void
add_offers (struct offer_list *list, struct accplug_offers offers)
{
  for (const struct accplug_offer *offer = offers.begin; offer < offers.end;
       offer++)
    ARRAY_PUSH (list->items, list->count, offer);
}

static int
note_file (struct dl_phdr_info *file, size_t bytes, void *list)
{
  (void)bytes;
  struct name_list *names = list;
  ARRAY_PUSH (names->items, names->count,
              memory_require (strdup (file->dlpi_name)));
  return 0;
}

/* A library that has offers stays loaded, since a family may point into it.  */
static struct offer_list
all_offers (const struct accplug_family *family)
{
  struct offer_list all = { 0 };
  add_offers (&all, family->neighbours);
  struct name_list names = { 0 };
  dl_iterate_phdr (note_file, &names);
  for (size_t index = 0; index < names.count; index++)
    {
      char *name = names.items[index];
      void *file = dlopen (*name ? name : NULL, RTLD_LAZY | RTLD_NOLOAD);
      const struct accplug_offers *offers
          = file ? dlsym (file, ACCPLUG_OFFERS) : NULL;
      if (offers && offers->begin != family->neighbours.begin)
        add_offers (&all, *offers);
      else if (file)
        dlclose (file);
      free (name);
    }
  dlerror ();
  free ((void *)names.items);
  return all;
}

static const struct accplug_offer *
find_code (struct offer_list list, const void *function)
{
  for (size_t index = 0; index < list.count; index++)
    if (list.items[index]->function == function && list.items[index]->routine)
      return list.items[index];
  return NULL;
}

static bool
is_known (const struct accplug_family *family, const void *function)
{
  for (uint64_t index = 0; index < family->known_count; index++)
    if (family->known[index] == function)
      return true;
  return false;
}

static struct offer_list
find_members (const struct accplug_family *family)
{
  struct offer_list all = all_offers (family), members = { 0 };
  for (size_t index = 0; index < all.count; index++)
    {
      const struct accplug_offer *offer = all.items[index];
      if (!offer->binding || strcmp (offer->binding, family->binding) != 0
          || is_known (family, offer->function)
          || find_code (members, offer->function))
        continue;
      const struct accplug_offer *code = find_code (all, offer->function);
      if (code && strcmp (code->signature, family->signature) == 0)
        ARRAY_PUSH (members.items, members.count, code);
    }
  free ((void *)all.items);
  return members;
}

/* Each member gets the family's arguments, and gives it its result.  */
static void
add_constraints (struct accplug_family *family, struct offer_list members)
{
  struct accplug_step *steps = NULL;
  size_t count = 0;
  uint64_t own = accplug_routine_number (family->routine.name);
  uint64_t end = ACCPLUG_NODE_ARGUMENTS + strlen (family->signature) - 1;
  ARRAY_PUSH (
      steps, count,
      ((struct accplug_step){ .kind = ACCPLUG_STEP_DEFINE, .to = own }));
  for (size_t index = 0; index < members.count; index++)
    {
      uint64_t member = accplug_routine_number (members.items[index]->symbol);
      for (uint64_t node = ACCPLUG_NODE_RESULT; node < end; node++)
        {
          bool is_result = node == ACCPLUG_NODE_RESULT;
          struct accplug_step move
              = { .kind = ACCPLUG_STEP_MOVE,
                  .to = node + (is_result ? own : member),
                  .from = node + (is_result ? member : own) };
          ARRAY_PUSH (steps, count, move);
        }
    }
  family->routine.steps = steps;
  family->routine.step_count = count;
}

/* The PTX types of a function's result, which may be empty, and parameters.  */
struct prototype
{
  struct ptx_span result, *parameters;
  size_t count;
};

static struct prototype
prototype_of (const struct accplug_offer *member)
{
  const struct accplug_image *image = member->routine->image;
  char *name = string_format (" %s$acc" ACCPLUG_IMAGE_OWN, member->symbol);
  const char *place = strstr (image->text, name), *start = place;
  free (name);
  if (!place)
    fatal (NULL, "the device code of %s is damaged\n  compile that file again",
           image->file);
  while (start[-1] != '\n')
    start--;

  struct prototype found = { 0 };
  struct ptx_span text = { start, strchr (place, ';') };
  for (struct ptx_span token = ptx_next_token (&text); token.start < token.end;
       token = ptx_next_token (&text))
    if (ptx_span_starts_with (token, ".param"))
      {
        token.start += strlen (".param");
        struct ptx_span type
            = token.start < token.end ? token : ptx_next_token (&text);
        if (type.start < place)
          found.result = type;
        else
          ARRAY_PUSH (found.parameters, found.count, type);
      }
  return found;
}

#define SPAN(span) ptx_span_length (span), (span).start

/* Write the head of the family's own function, and then AFTER.  */
static void
write_head (FILE *out, const char *name, struct prototype type,
            const char *after)
{
  fputs (".func ", out);
  if (type.result.start)
    fprintf (out, "(.param %.*s %%value_out) ", SPAN (type.result));
  fprintf (out, "%s$acc" ACCPLUG_IMAGE_OWN " (", name);
  for (size_t index = 0; index < type.count; index++)
    fprintf (out, ".param %.*s %%in_ar%zu, ", SPAN (type.parameters[index]),
             index);
  fprintf (out, ".param .u64 %%in_word)%s", after);
}

#define HAS_HEAD                                                               \
  ".func (.param .u32 %%value_out) %s" ACCPLUG_FAMILY_HAS ACCPLUG_IMAGE_OWN    \
  " (.param .u64 %%in_word)"

#define LOAD_WORD                                                              \
  "\n{\n.reg .u64 %%word;\n.reg .u64 %%member;\n.reg .pred %%is_other;\n"      \
  "ld.param.u64 %%word,[%%in_word];\n"

/* The addresses are not in the text, so that the driver can cache the code.  */
static void
write_test (FILE *out, size_t member)
{
  fprintf (out,
           "ld.global.nc.u64 %%member,[" ACCPLUG_IMAGE_HOST ACCPLUG_IMAGE_OWN
           "+%zu];\nsetp.ne.u64 %%is_other,%%word,%%member;\n",
           member * sizeof (uint64_t));
}

/* Call the routine SYMBOL, which is the image's import NUMBER.  */
static void
write_call (FILE *out, struct prototype type, const char *symbol, size_t number)
{
  fputs ("{\n", out);
  if (type.result.start)
    fprintf (out, ".param %.*s %%value_in;\n", SPAN (type.result));
  for (size_t index = 0; index < type.count; index++)
    fprintf (
        out,
        ".param %.*s %%out_arg%zu;\nst.param%.*s [%%out_arg%zu],%%ar%zu;\n",
        SPAN (type.parameters[index]), index, SPAN (type.parameters[index]),
        index, index);
  fprintf (out, "call %s%s$acc" ACCPLUG_IMAGE_MARK "%04zu",
           type.result.start ? "(%value_in)," : "", symbol, number);
  for (size_t index = 0; index < type.count; index++)
    fprintf (out, ",%s%%out_arg%zu", index ? "" : "(", index);
  fputs (type.count ? ");\n" : ";\n", out);
  if (type.result.start)
    fprintf (out, "ld.param%.*s %%value,[%%value_in];\n", SPAN (type.result));
  fputs ("}\n", out);
}

static void
write_choice (FILE *out, const char *name, struct prototype type,
              struct offer_list members)
{
  write_head (out, name, type, "");
  fprintf (out, LOAD_WORD);
  if (type.result.start)
    fprintf (out, ".reg %.*s %%value;\n", SPAN (type.result));
  for (size_t index = 0; index < type.count; index++)
    fprintf (out, ".reg %.*s %%ar%zu;\nld.param%.*s %%ar%zu,[%%in_ar%zu];\n",
             SPAN (type.parameters[index]), index,
             SPAN (type.parameters[index]), index, index);
  /* The caller has made sure that the word names a member.  */
  for (size_t index = 0; index + 1 < members.count; index++)
    {
      write_test (out, index);
      fprintf (out, "@%%is_other bra $L%zu;\n", index + 1);
      write_call (out, type, members.items[index]->symbol, index + 1);
      fprintf (out, "bra $L0;\n$L%zu:\n", index + 1);
    }
  write_call (out, type, members.items[members.count - 1]->symbol,
              members.count);
  fputs ("$L0:\n", out);
  if (type.result.start)
    fprintf (out, "st.param%.*s [%%value_out],%%value;\n", SPAN (type.result));
  fputs ("ret;\n}\n", out);
}

static char *
text_of (const char *name, struct offer_list members)
{
  char *text;
  size_t bytes;
  FILE *out = memory_require (open_memstream (&text, &bytes));
  struct prototype type = prototype_of (members.items[0]);
  fprintf (out,
           ACCPLUG_IMAGE_DECLARATIONS
           ".visible .global .u64 " ACCPLUG_IMAGE_HOST ACCPLUG_IMAGE_OWN
           "[%zu];\n" HAS_HEAD ";\n",
           members.count, name);
  write_head (out, name, type, ";\n" ACCPLUG_IMAGE_DEFINITIONS);

  fprintf (out, HAS_HEAD LOAD_WORD ".reg .u32 %%value;\nmov.u32 %%value,0;\n",
           name);
  for (size_t index = 0; index < members.count; index++)
    {
      write_test (out, index);
      fputs ("selp.u32 %value,%value,1,%is_other;\n", out);
    }
  fputs ("st.param.u32 [%value_out],%value;\nret;\n}\n", out);
  write_choice (out, name, type, members);
  free (type.parameters);
  return memory_require (fclose (out) == 0 ? text : NULL);
}

/* The image that calls those of MEMBERS that have code for a GPU.  */
static struct accplug_image *
image_of (const struct accplug_family *family, struct offer_list members)
{
  struct offer_list reached = { 0 };
  for (size_t index = 0; index < members.count; index++)
    if (members.items[index]->routine->image->text)
      ARRAY_PUSH (reached.items, reached.count, members.items[index]);
  if (!reached.count)
    return &no_image;

  const struct accplug_routine **imports
      = checked_calloc (reached.count, sizeof (void *));
  uint64_t *words = checked_calloc (reached.count, sizeof *words);
  for (size_t index = 0; index < reached.count; index++)
    {
      imports[index] = reached.items[index]->routine;
      words[index] = (uintptr_t)reached.items[index]->function;
    }
  struct accplug_image *image = checked_malloc (sizeof *image);
  *image
      = (struct accplug_image){ .version = family->routine.version,
                                .file = family->site.file,
                                .text = text_of (family->routine.name, reached),
                                .import_count = reached.count,
                                .imports = imports,
                                .host_word_count = reached.count,
                                .host_words = words };
  free ((void *)reached.items);
  return image;
}

static void
complete (struct accplug_family *family)
{
  struct offer_list *members = family->cache = checked_malloc (sizeof *members);
  *members = find_members (family);
  if (!members->count && *family->site.function)
    inform (&family->site,
            "warning: no '%s' has a 'routine' directive; the program stops if "
            "device code calls it",
            family->site.function);

  /* A site follows for each callee.  */
  const struct accplug_routine **callees = checked_calloc (
      members->count + 1, sizeof (void *) + sizeof (struct accplug_site));
  for (size_t index = 0; index < members->count; index++)
    callees[index] = members->items[index]->routine;
  family->routine.callees = callees;
  family->routine.callee_count = members->count;
  add_constraints (family, *members);
  __atomic_store_n (&family->routine.image, image_of (family, *members),
                    __ATOMIC_RELEASE);
}

bool
routine_complete (const struct accplug_routine *routine)
{
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  if (!__atomic_load_n (&routine->image, __ATOMIC_ACQUIRE))
    {
      pthread_mutex_lock (&lock);
      if (!routine->image)
        complete ((struct accplug_family *)routine);
      pthread_mutex_unlock (&lock);
    }
  return routine->image != &no_image;
}

uint64_t
accplug_family_size (struct accplug_family *family)
{
  routine_complete (&family->routine);
  return family->routine.callee_count;
}

void *
accplug_sim_override (struct accplug_family *family, const void *function)
{
  routine_complete (&family->routine);
  const struct accplug_offer *member
      = find_code (*(struct offer_list *)family->cache, function);
  return member ? member->sim_code : NULL;
}
