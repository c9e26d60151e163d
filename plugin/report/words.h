/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the report's files share.  */

#ifndef ACCPLUG_REPORT_WORDS_H
#define ACCPLUG_REPORT_WORDS_H

#include "report/report.h"
#include "schedule/planner.h"

/* loops.c.  Like printf, into a string that the model owns.  */
const char *words (const struct report *report, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));
/* Append to TEXT, in a function that has "report".  */
#define APPEND(text, ...)                                                      \
  ((text) = words (report, "%s%s", text, words (report, __VA_ARGS__)))
const char *base_name (const struct report *report, int base);
/* The plan that best shows how LOOP runs in parallel, or null.  */
const struct kernel_plan *plan_for (const struct report *report, int loop);

/* obstacles.c  */
const char *obstacle_text (const struct report *report, int loop);
const char *access_text (const struct report *report, int access);

/* optimisations.c.  Clauses that follow the rest of the note on LOOP.  */
const char *optimisation_remarks (const struct report *report, int loop);

/* one-thread.c  */
void warn_about_region (const struct report *report);

/* clauses.c  */
void report_data (const struct report *report, const struct source_data *data);

#endif
