/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The words of OpenACC, and which go with which.  */

#ifndef ACCPLUG_DIRECTIVES_GRAMMAR_H
#define ACCPLUG_DIRECTIVES_GRAMMAR_H

#include "directives/directive.h"

/* What stands in a clause's parentheses.  */
enum argument_form
{
  FORM_NONE,
  FORM_VARIABLES,
  FORM_REDUCTION,
  FORM_INTEGER,
  FORM_CONDITION,
  FORM_CONSTANT,
  FORM_NUM_GANGS,
  FORM_WAIT,
  FORM_TILE,
  FORM_GANG,
  FORM_SIZE, /* Of worker and vector.  */
  FORM_DEFAULT,
  FORM_DEVICE_TYPES,
  FORM_NAME
};

enum clause_flag
{
  FLAG_OPTIONAL = 1,   /* The parentheses may be left out.  */
  FLAG_UNIQUE = 2,     /* At most once for each device type.  */
  FLAG_PER_DEVICE = 4, /* May follow device_type.  */
  FLAG_ACTION = 8,     /* Gives a standalone directive something to do.  */
  FLAG_HINT = 16       /* Accepted and ignored.  */
};

/* Each table ends with a null name.  */

struct directive_rule
{
  const char *name;
  enum directive_kind kind;
  bool combined;
  const char *needs; /* The FLAG_ACTION clauses, in words, if it needs one.  */
};

struct clause_rule
{
  const char *name;
  enum clause_kind kind;
  enum argument_form form;
  unsigned directives; /* 1 << enum directive_kind.  */
  unsigned flags;
  unsigned modifiers;
};

struct word_rule
{
  const char *name;
  unsigned value;
};

extern const struct directive_rule directive_rules[];
extern const struct clause_rule clause_rules[];
extern const struct word_rule modifier_rules[];
extern const struct word_rule device_type_rules[];
extern const struct word_rule c_reduction_rules[];
extern const struct word_rule fortran_reduction_rules[];

/* Whose clauses each side takes, best first; a zero ends each list.  */
extern const unsigned gpu_device_types[], cpu_device_types[];

/* The first rule for KIND, which has its current spelling.  */
const struct clause_rule *clause_rule_of (enum clause_kind kind);

#endif
