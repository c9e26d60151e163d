/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Join an object's kernels and the routines that they call into one module.

   In: images, whose imports the host's linker has resolved.  Out: PTX with no
   external routine, as abi-image.h describes.  */

#include "backends/image.h"
#include "backends/families.h"
#include "support/checked.h"
#include "support/message.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NUMBER_DIGITS 4

/* The images through which the search has come.  */
struct path
{
  const struct accplug_image *image;
  const struct path *caller;
};

size_t
image_number (const struct joined_image *joined,
              const struct accplug_image *part)
{
  size_t number = 0;
  while (number < joined->part_count && joined->parts[number] != part)
    number++;
  return number;
}

/* The routine that IMAGE imports at INDEX, or null if there is none.  */
static const struct accplug_routine *
import_at (const struct accplug_image *image, size_t index)
{
  const struct accplug_routine *routine = image->imports[index];
  return routine && routine_complete (routine) ? routine : NULL;
}

static const char *
find_section (const struct accplug_site *site,
              const struct accplug_image *image, const char *heading)
{
  const char *start = strstr (image->text, heading);
  if (!start)
    fatal (site, "the device code of %s is damaged\n  compile that file again",
           image->file);
  return start;
}

static void
note_uses (const struct accplug_site *site, struct joined_image *joined,
           const struct accplug_image *image)
{
  size_t bytes
      = find_section (site, image, ACCPLUG_IMAGE_DECLARATIONS) - image->text;
#define USES(WHAT) (memmem (image->text, bytes, WHAT, strlen (WHAT)) != NULL)
  joined->uses_heap |= USES (ACCPLUG_IMAGE_USES_HEAP);
  joined->uses_stack |= USES (ACCPLUG_IMAGE_USES_STACK);
  joined->uses_stop |= USES (ACCPLUG_IMAGE_USES_STOP);
  joined->uses_lines |= USES (ACCPLUG_IMAGE_USES_LINES);
#undef USES
}

static void
add_part (const struct accplug_site *site, struct joined_image *joined,
          const struct path *path)
{
  const struct accplug_image *image = path->image;
  /* Files that call each other may recurse.  */
  for (const struct path *step = path->caller; step; step = step->caller)
    joined->uses_stack |= step->image == image;
  if (image_number (joined, image) < joined->part_count)
    return;

  check_format_version (site, image->version);
  if (!image->text)
    fatal_error (acc_error_wrong_device_type, site,
                 "%s has no code for a GPU\n"
                 "  compile it with nvptx in -fplugin-arg-accplug-target",
                 image->file);
  if (joined->part_count == ACCPLUG_IMAGE_LIMIT)
    fatal (site, "device code calls into more than %d files",
           ACCPLUG_IMAGE_LIMIT);
  note_uses (site, joined, image);
  joined->parts = checked_realloc (joined->parts,
                                   (joined->part_count + 1) * sizeof (void *));
  joined->parts[joined->part_count++] = image;

  for (uint64_t index = 0; index < image->import_count; index++)
    if (import_at (image, index))
      {
        check_format_version (site, image->imports[index]->version);
        add_part (site, joined,
                  &(struct path){ image->imports[index]->image, path });
      }
}

/* Whether the name whose digits are at PLACE is of cooperative version that
   IMAGE lacks.  */
static bool
lacks_cooperative (const struct accplug_image *image, const char *place)
{
  static const char sequential[] = "$acc" ACCPLUG_IMAGE_MARK;
  if (place[-1] != '$'
      || !strncmp (place - strlen (sequential), sequential,
                   strlen (sequential)))
    return false;
  const char *start = place;
  while (!strchr (" ,(\n", start[-1]))
    start--;
  size_t length = place - start + 1;
  char *name = checked_malloc (length + NUMBER_DIGITS + 1);
  sprintf (name, " %.*s%0*d", (int)(place - start), start, NUMBER_DIGITS, 0);
  bool lacks = !strstr (image->text, name);
  free (name);
  return lacks;
}

/* Replace the digits at PLACE, by which IMAGE names itself or an import.  */
static void
renumber (const struct joined_image *joined, const struct accplug_image *image,
          char *place)
{
  size_t import = 0;
  for (int digit = 0; digit < NUMBER_DIGITS; digit++)
    {
      if (place[digit] < '0' || place[digit] > '9')
        return;
      import = 10 * import + (place[digit] - '0');
    }
  /* A user's own name may hold the mark.  */
  if (import > image->import_count || strchr ("$_", place[NUMBER_DIGITS]))
    return;
  if (import
      && (!import_at (image, import - 1)
          || lacks_cooperative (image->imports[import - 1]->image, place)))
    import = 0;
  size_t number = image_number (
      joined, import ? image->imports[import - 1]->image : image);
  for (int digit = NUMBER_DIGITS - 1; digit >= 0; digit--, number /= 10)
    place[digit] = (char)('0' + number % 10);
}

/* Copy [START, END) of IMAGE's text to OUT, and return the end of the copy.  */
static char *
copy_section (const struct joined_image *joined,
              const struct accplug_image *image, char *out, const char *start,
              const char *end)
{
  /* Each is followed by SKIP characters and then the number.  */
  static const struct
  {
    const char *text;
    size_t skip;
  } marks[]
      = { { ACCPLUG_IMAGE_MARK, 0 }, { "\n.loc ", 5 }, { "\n.file ", 5 } };

  char *after = mempcpy (out, start, end - start);
  *after = '\0';
  for (size_t kind = 0; kind < sizeof marks / sizeof *marks; kind++)
    for (char *place = out; (place = strstr (place, marks[kind].text)); place++)
      renumber (joined, image,
                place + strlen (marks[kind].text) + marks[kind].skip);
  return after;
}

/* The driver takes a file's number for its place in the list of files.  */
static void
number_files_in_order (char *text)
{
  static const char *const marks[] = { "\n.file ", "\n.loc " };
  unsigned long *numbers = NULL;
  size_t count = 0;
  for (size_t kind = 0; kind < sizeof marks / sizeof *marks; kind++)
    for (char *place = text, *end; (place = strstr (place, marks[kind]));
         place = end)
      {
        place += strlen (marks[kind]);
        unsigned long number = strtoul (place, &end, 10);
        size_t index = 0;
        while (index < count && numbers[index] != number)
          index++;
        if (index == count)
          {
            numbers = checked_realloc (numbers, ++count * sizeof *numbers);
            numbers[index] = number;
          }
        index++;
        for (char *digit = end; digit > place; index /= 10)
          *--digit = index ? (char)('0' + index % 10) : ' ';
      }
  free (numbers);
}

static bool
is_known_format (uint64_t version)
{
  return version >= ACCPLUG_OLDEST_FORMAT && version <= ACCPLUG_FORMAT_VERSION;
}

bool
image_can_join (const struct accplug_image *kernels)
{
  struct joined_image found = { 0 };
  ARRAY_PUSH (found.parts, found.part_count, kernels);
  bool can = true;
  for (size_t number = 0; can && number < found.part_count; number++)
    {
      const struct accplug_image *part = found.parts[number];
      can = is_known_format (part->version) && part->text
            && number < ACCPLUG_IMAGE_LIMIT;
      for (uint64_t index = 0; can && index < part->import_count; index++)
        {
          const struct accplug_routine *import = import_at (part, index);
          if (!import)
            continue;
          can = is_known_format (import->version);
          if (can && image_number (&found, import->image) == found.part_count)
            ARRAY_PUSH (found.parts, found.part_count, import->image);
        }
    }
  free (found.parts);
  return can;
}

struct joined_image
image_join (const struct accplug_site *site,
            const struct accplug_image *kernels)
{
  struct joined_image joined = { 0 };
  add_part (site, &joined, &(struct path){ kernels, NULL });

  size_t bytes = sizeof ACCPLUG_IMAGE_PROLOGUE;
  for (size_t number = 0; number < joined.part_count; number++)
    bytes += strlen (joined.parts[number]->text);
  joined.text = checked_malloc (bytes);
  char *out = stpcpy (joined.text, ACCPLUG_IMAGE_PROLOGUE);

  for (int pass = 0; pass < 2; pass++)
    for (size_t number = 0; number < joined.part_count; number++)
      {
        const struct accplug_image *part = joined.parts[number];
        const char *bounds[]
            = { find_section (site, part, ACCPLUG_IMAGE_DECLARATIONS),
                find_section (site, part, ACCPLUG_IMAGE_DEFINITIONS),
                strchr (part->text, '\0') };
        out = copy_section (&joined, part, out, bounds[pass], bounds[pass + 1]);
      }
  if (joined.uses_lines)
    number_files_in_order (joined.text);
  return joined;
}
