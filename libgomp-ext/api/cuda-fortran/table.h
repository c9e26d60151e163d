/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Read modules.tab, and write what is made of it.  This runs in the build.  */

#ifndef ACCPLUG_API_CUDA_FORTRAN_TABLE_H
#define ACCPLUG_API_CUDA_FORTRAN_TABLE_H

#include <stdbool.h>
#include <stddef.h>

struct class
{
  const char *name;
  const char *c_type;
  const char *reader; /* A printf format for its value, given its descriptor. */
  bool is_value;
};

struct argument
{
  const char *name;
  const struct class *class;
  bool is_optional;
};

struct function
{
  const char *name;    /* As Fortran calls it.  */
  const char *symbol;  /* As C does.  */
  const char *library; /* Null if the runtime has it.  */
  const char *result;  /* Null for a status.  */
  const char *blas;    /* Its name in BLAS, or null.  */
  char precision;      /* Of its name's choice: 's', 'd', 'c' or 'z'.  */
  bool has_counterpart;
  bool is_legacy; /* It has no handle, and returns what is not its status.  */
  struct argument *arguments;
  size_t count;
};

/* One kind of output.  Any member may be null.  */
struct writer
{
  void (*start) (void);
  void (*module) (const char *name);
  void (*header) (const char *name);
  void (*line) (const char *text);
  void (*handle) (const char *name);
  void (*constant) (const char *name, const char *value);
  /* FIELD is null after the last.  */
  void (*property) (const char *field, const char *attribute,
                    const char *off_gpu);
  void (*function) (const struct function *function);
  /* FUNCTION, which was written before, also has the name ALIAS.  */
  void (*alias) (const struct function *function, const char *alias);
  /* These legacy FUNCTIONS also have their names in BLAS.  */
  void (*device_generics) (const struct function *functions, size_t count);
  void (*end_module) (void);
};

extern const struct writer fortran_writer, entry_writer, check_writer;

bool is_class (const struct argument *argument, const char *name);
/* FUNCTION's argument that a legacy call returns, or null.  */
const struct argument *returned_argument (const struct function *function);
/* Whether Fortran passes FUNCTION's argument INDEX.  */
bool is_passed (const struct function *function, size_t index);
bool is_double (const struct function *function);
/* TEXT in lower case.  Like all strings here, it is never freed.  */
char *lower (const char *text);

#endif
