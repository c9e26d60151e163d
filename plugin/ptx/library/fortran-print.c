/* Fortran's list-directed output on the device, in gfortran's layout.

   A statement becomes one call of vprintf, so that the lines of different
   threads do not mix.  Only a very long one takes several.  */

#include "library.h"
#include "common/descriptor.h"

#pragma omp declare target

enum
{
  MAX_ARGUMENTS = 32 /* The driver's limit.  */
};

enum item_type
{
  ITEM_INTEGER = 1,
  ITEM_LOGICAL,
  ITEM_REAL,
  ITEM_COMPLEX,
  ITEM_CHARACTER = 6
};

/* The output so far, as the operands of vprintf.  */
struct line
{
  char format[1024];
  uint64_t arguments[MAX_ARGUMENTS];
  unsigned length, count;
  bool follows_text;
};

/* gfortran's block for an I/O statement.  The line takes the place of the
   source file's name, which only error messages use.  */
struct statement
{
  int32_t flags, unit;
  struct line *line;
};

static void
flush_line (struct line *line)
{
  line->format[line->length] = '\0';
  vprintf (line->format, line->arguments);
  line->length = line->count = 0;
}

/* Leave room for the longest conversion, with its argument.  */
static void
make_room (struct line *line)
{
  if (line->length + 16 > sizeof line->format || line->count == MAX_ARGUMENTS)
    flush_line (line);
}

static void
put_letter (struct line *line, char letter)
{
  make_room (line);
  if (letter == '%')
    line->format[line->length++] = '%';
  line->format[line->length++] = letter ? letter : ' ';
}

static void
put_blanks (struct line *line, int count)
{
  while (count-- > 0)
    put_letter (line, ' ');
}

static void
put_decimal (struct line *line, int number)
{
  if (number >= 10)
    line->format[line->length++] = (char)('0' + number / 10);
  line->format[line->length++] = (char)('0' + number % 10);
}

/* Add "%WIDTHlld", or with DIGITS "%#WIDTH.DIGITS" and CONVERSION.  */
static void
put_conversion (struct line *line, int width, int digits, char conversion,
                const void *value)
{
  make_room (line);
  line->format[line->length++] = '%';
  if (conversion != 'd')
    line->format[line->length++] = '#';
  if (width > 0)
    put_decimal (line, width);
  line->format[line->length++] = conversion == 'd' ? 'l' : '.';
  if (conversion == 'd')
    line->format[line->length++] = 'l';
  else
    put_decimal (line, digits);
  line->format[line->length++] = conversion;
  memcpy (&line->arguments[line->count++], value, sizeof *line->arguments);
}

/* The real of KIND at ADDRESS, with every digit that matters.  */
static void
put_real (struct line *line, const void *address, int kind, bool padded)
{
  double value = kind == 4 ? *(const float *)address : *(const double *)address;
  int digits = kind == 4 ? 9 : 17, width = padded ? (kind == 4 ? 16 : 25) : 0;
  int exponent_width = padded ? (kind == 4 ? 4 : 5) : 0;
  double size = __builtin_fabs (value);
  int whole_digits = size == 0;
  for (double power = 1; power <= size && whole_digits <= digits; power *= 10)
    whole_digits++;

  if (size == 0 || (size >= 0.1 && whole_digits <= digits))
    {
      put_conversion (line, width - exponent_width, digits - whole_digits, 'f',
                      &value);
      put_blanks (line, exponent_width);
    }
  else
    put_conversion (line, width, digits - 1, 'E', &value);
}

static int64_t
integer_at (const void *address, int kind)
{
  return kind == 1   ? *(const int8_t *)address
         : kind == 2 ? *(const int16_t *)address
         : kind == 4 ? *(const int32_t *)address
                     : *(const int64_t *)address;
}

static __attribute__ ((noinline)) void
put_item (struct line *line, enum item_type type, const char *address, int kind,
          size_t length)
{
  if (type != ITEM_CHARACTER || !line->follows_text)
    put_letter (line, ' ');
  line->follows_text = type == ITEM_CHARACTER;

  if (type == ITEM_INTEGER)
    {
      int64_t value = integer_at (address, kind);
      int width = kind == 1 ? 4 : kind == 2 ? 6 : kind == 4 ? 11 : 20;
      put_conversion (line, width, 0, 'd', &value);
    }
  else if (type == ITEM_LOGICAL)
    put_letter (line, integer_at (address, kind) ? 'T' : 'F');
  else if (type == ITEM_REAL)
    put_real (line, address, kind, true);
  else if (type == ITEM_COMPLEX)
    {
      put_letter (line, '(');
      put_real (line, address, kind, false);
      put_letter (line, ',');
      put_real (line, address + kind, kind, false);
      put_letter (line, ')');
    }
  else
    for (size_t index = 0; index < length; index++)
      put_letter (line, address[index]);
}

void
_gfortran_st_write (struct statement *statement)
{
  statement->line = malloc (sizeof *statement->line);
  statement->line->length = statement->line->count = 0;
  statement->line->follows_text = false;
}

void
_gfortran_st_write_done (struct statement *statement)
{
  put_letter (statement->line, '\n');
  flush_line (statement->line);
  free (statement->line);
}

#define DEFINE_TRANSFER(NAME, TYPE)                                            \
  void _gfortran_transfer_##NAME##_write (struct statement *statement,         \
                                          const void *address, int kind)       \
  {                                                                            \
    put_item (statement->line, TYPE, address, kind, 0);                        \
  }

DEFINE_TRANSFER (integer, ITEM_INTEGER)
DEFINE_TRANSFER (logical, ITEM_LOGICAL)
DEFINE_TRANSFER (real, ITEM_REAL)
DEFINE_TRANSFER (complex, ITEM_COMPLEX)

void
_gfortran_transfer_character_write (struct statement *statement,
                                    const char *text, size_t length)
{
  put_item (statement->line, ITEM_CHARACTER, text, 1, length);
}

void
_gfortran_transfer_array_write (struct statement *statement,
                                const struct descriptor *array, int kind,
                                size_t length)
{
  for (ptrdiff_t element = 0;; element++)
    {
      ptrdiff_t rest = element, offset = 0;
      for (int axis = 0; axis < array->rank; axis++)
        {
          ptrdiff_t extent = array->dimensions[axis].upper
                             - array->dimensions[axis].lower + 1;
          if (extent <= 0)
            return;
          offset += rest % extent * array->dimensions[axis].stride;
          rest /= extent;
        }
      if (rest > 0)
        return;
      put_item (statement->line, (enum item_type)array->type,
                array->data + offset * (ptrdiff_t)array->element_bytes, kind,
                length);
    }
}

#pragma omp end declare target
