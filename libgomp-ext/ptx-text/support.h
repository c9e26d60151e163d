/* Memory and files for code that edits PTX.  Running out of memory ends the
 * program. */

#ifndef ACCPLUG_PTX_TEXT_SUPPORT_H
#define ACCPLUG_PTX_TEXT_SUPPORT_H

#include <stddef.h>
#include <stdio.h>

/* MEMORY, unless it is null.  */
void *ptx_require (void *memory);

/* ARRAY, which holds COUNT items of ITEM_BYTES, with room for one more.  */
void *ptx_grow (void *array, size_t count, size_t item_bytes);

char *ptx_format (const char *format, ...)
    __attribute__ ((format (printf, 1, 2)));

/* The bytes of the file PATH followed by a null, or null.  */
char *ptx_read_file (const char *path, size_t *bytes);

#endif
