/* Memory and files for code that edits PTX.  */

#include "ptx-text/support.h"

#include <stdarg.h>
#include <stdlib.h>
#include <sys/stat.h>

void *
ptx_require (void *memory)
{
  if (!memory)
    {
      perror ("accplug");
      exit (EXIT_FAILURE);
    }
  return memory;
}

void *
ptx_grow (void *array, size_t count, size_t item_bytes)
{
  /* The room is the next power of two.  */
  if (count & (count - 1))
    return array;
  return ptx_require (realloc (array, (count ? 2 * count : 1) * item_bytes));
}

char *
ptx_format (const char *format, ...)
{
  char *text;
  va_list arguments;
  va_start (arguments, format);
  int length = vasprintf (&text, format, arguments);
  va_end (arguments);
  return ptx_require (length < 0 ? NULL : text);
}

char *
ptx_read_file (const char *path, size_t *bytes)
{
  FILE *file = fopen (path, "rbe");
  if (!file)
    return NULL;
  struct stat status;
  char *text = NULL;
  if (fstat (fileno (file), &status) == 0)
    {
      text = ptx_require (malloc (status.st_size + 1));
      *bytes = fread (text, 1, status.st_size, file);
      text[*bytes] = '\0';
    }
  fclose (file);
  return text;
}
